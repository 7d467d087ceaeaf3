//! Scenario files.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let grid = wayline::map::Grid::new(3, 2).unwrap();
    let scenarios = wayline::level::read_scenarios(&wayline_fuzz::save("a.scen", bytes), &grid);
    for scenario in scenarios.unwrap_or_default() {
        assert!(grid.contains(scenario.start) && grid.contains(scenario.goal) && scenario.cost.is_finite());
    }
});
