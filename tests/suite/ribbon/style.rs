//! The ribbon's colours, widths and textures along its length.

use proptest::prelude::*;
use wayline::internals::style::{Keys, Rgb, Width};

use super::*;
use crate::frames::rig::color_difference;

#[test]
fn gradients_blend_step_or_mix_in_oklab() {
    let setup = white_ribbon(&TEN_TILES).with("ribbon.colors=[[0.2,'#000000'],[0.8,'#ffffff']]");
    // Half of Oklab's lightness is an eighth of the light, which sRGB stores as 99.
    for (mode, grey) in [("blend", 128), ("fixed", 255), ("perceptual", 99)] {
        let picture = setup.with(&format!("ribbon.gradient_mode={mode}")).draw();
        assert!(color_difference(picture.at(5.0, 0.0), [grey, grey, grey, 255]) <= 2, "{mode}");
        assert_eq!([picture.at(1.0, 0.0), picture.at(9.0, 0.0)], [[0, 0, 0, 255], WHITE]);
    }
}

#[test]
fn keys_stay_put_unless_they_refit() {
    let keys = "ribbon.colors=[[0,'#ff0000'],[1,'#0000ff']] ribbon.width_curve=[[0,2],[1,0]]";
    for draw_mode in DRAW_MODES {
        for (refit, t) in [(false, 0.8025), (true, 0.50625)] {
            let setup =
                white_ribbon(&TEN_TILES).with(keys).with(&format!("ribbon.refit={refit} {draw_mode}"));
            let picture = setup.walked(0.6).draw();
            assert_near(picture.at(8.0, 0.0)[2].into(), 255.0 * t, 1.5);
            assert_near(picture.width_at(8.0), 2.0 * (1.0 - t), 0.005);
        }
    }
}

#[test]
fn each_texture_mode_lays_the_texture_its_own_way() {
    let setup = white_ribbon(&[(0.0, 0.0), (2.0, 0.0), (10.0, 0.0)]).with("ribbon.period=4");
    let modes = [
        ("stretch", 0.0, "rrrrrbbbbb"),
        ("tile", 0.0, "rrbbrrbbrr"),
        ("spread", 0.0, "rrbbbbbbbb"),
        ("segment", 0.0, "rbrrrrbbbb"),
        ("stretch ribbon.refit=true", 0.4, "....rrrbbb"),
        ("spread ribbon.refit=true", 0.6, "......rrbb"),
    ];
    for ((mode, progress, expected), draw_mode) in
        modes.iter().flat_map(|mode| DRAW_MODES.map(|draw_mode| (mode, draw_mode)))
    {
        let picture = draw_red_and_blue(
            &setup.walked(*progress).with(&format!("ribbon.texture_mode={mode} {draw_mode}")),
            0,
        );
        let letter = |x: u32| match picture.at(f64::from(x) + 0.45, 0.2) {
            [230..=255, _, _, 255] => 'r',
            [_, _, 230..=255, 255] => 'b',
            _ => '.',
        };
        assert_eq!((0..10).map(letter).collect::<String>(), *expected, "{mode} {draw_mode}");
    }
}

#[test]
fn a_texture_finer_than_a_pixel_is_its_average() {
    let picture =
        draw_red_and_blue(&white_ribbon(&TEN_TILES).with("ribbon.texture_mode=tile ribbon.period=0.013"), 0);
    assert!(
        (10..90).all(|x| color_difference(picture.at(f64::from(x) / 10.0, 0.0), [128, 0, 128, 255]) <= 2)
    );
}

proptest! {
    #![proptest_config(cases(24))]

    #[test]
    fn the_shader_reads_keys_as_the_editors_and_exports_do(
        colors in prop::collection::vec((0.0..1.0, any::<[u8; 3]>().prop_map(Rgb)), 1..=32),
        opacity in prop::collection::vec((0.0..1.0, 0.3..1.0), 1..=32),
        widths in [0.6..1.5, 0.6..1.5, 0.6..1.5], slopes in prop::option::of([-1.5..1.5, -1.5..1.5]),
        mode in "blend|fixed|perceptual",
    ) {
        let mut setup = white_ribbon(&TEN_TILES).with(&format!("ribbon.gradient_mode={mode}"));
        let ribbon = &mut setup.scene.ribbon;
        ribbon.colors = Keys::new(colors);
        ribbon.opacity = Keys::new(opacity);
        ribbon.width_curve =
            Keys::new([0.1, 0.5, 0.9].into_iter().zip(widths.map(|factor| Width { factor, slopes })));
        let picture = setup.draw();
        let style = setup.scene.ribbon.along(10.0, 0.0);
        for x in (1..40).map(|step| f64::from(step) / 4.0) {
            let at = x + 0.5 / TILE_PX;
            let ([red, green, blue], opacity) = (Rgb::from(style.color_at(at)).0, style.opacity_at(at));
            let expected = [red, green, blue, (opacity * 255.0).round() as u8];
            prop_assert!(color_difference(picture.at(x, 0.0), expected) <= 2, "{x}");
            assert_near(picture.width_at(x) / opacity, style.width_at(at), 0.015);
        }
    }
}
