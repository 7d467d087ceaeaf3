//! The stages that the tuning changes. The window, audits, A/B, sweeps, exports and the library all run them
//! through [`Pipeline::run`].

use std::sync::Arc;

use glam::DVec2;

use super::{Guide, NoLine};
use crate::cache::{Cache, Identity};
use crate::curve::{Footprint, Line, Path, TooManySamples, thin, thinning};
use crate::map::{Cell, Ground};
use crate::progress::{Cancelled, Interrupt, uninterrupted};
use crate::route::{NoRoute, Reroute, Route, Router, Search};
use crate::scene::{LineOptions, PathOptions, Points, RouteOptions, Scene, Thinning};
use crate::world::{Stops, World};

/// The options of each stage after the world.
#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    /// For the search.
    pub route: RouteOptions,
    /// For the shape.
    pub path: PathOptions,
    /// For the samples.
    pub line: LineOptions,
    /// For draping, which is all that the style has to do with the samples.
    pub footprint: Footprint,
}

impl From<&Scene> for Options {
    fn from(scene: &Scene) -> Self {
        Self {
            route: scene.into(),
            path: scene.into(),
            line: scene.into(),
            footprint: (&scene.ribbon).into(),
        }
    }
}

type RouteKey = (Identity<World>, RouteOptions, Option<Reroute>);
type PathKey = (Identity<[DVec2]>, PathOptions, Option<Ground>);
type LineKey = (Identity<Path>, LineOptions, Option<Footprint>);

/// The last result of each stage, and the working memory of the search.
#[derive(Debug, Default)]
pub struct Pipeline {
    router: Option<Arc<Router>>,
    search: Search,
    route: Cache<RouteKey, Result<Arc<Route>, NoRoute>>,
    /// The first step of the path, kept apart because it costs more than the rest on a long route.
    waypoints: Cache<(Identity<Route>, Thinning), Arc<[DVec2]>>,
    path: Cache<PathKey, Result<Arc<Path>, TooManySamples>>,
    line: Cache<LineKey, Result<Arc<Line>, TooManySamples>>,
    expanded_cells: Cache<RouteKey, Arc<[Cell]>>,
}

impl Pipeline {
    /// A pipeline that starts with `router`, which other threads' pipelines may share.
    pub fn sharing(router: &Arc<Router>) -> Self {
        Self { router: Some(Arc::clone(router)), ..Self::default() }
    }

    /// The guide through `world`, without a texture. `interrupt` can stop the search.
    pub fn run(
        &mut self,
        world: &Arc<World>,
        options: &Options,
        reroute: Option<Reroute>,
        interrupt: Interrupt,
    ) -> Result<Guide, Cancelled> {
        let mut route = None;
        let path = match &world.stops {
            Stops::NoFloor => Err(NoRoute::NoFloor.into()),
            Stops::FreePoints(points) => self.free_path(points, world, &options.path),
            Stops::Cells(_) => match self.route(world, &options.route, reroute, interrupt)? {
                Ok(found) => self.path_along(route.insert(found), world, &options.path),
                Err(cause) => Err(cause.into()),
            },
        };
        let line = path.and_then(|path| self.line(&path, world, options));
        Ok(Guide { world: Arc::clone(world), route, line, texture: None, art: None })
    }

    /// The same, however long it takes.
    pub fn run_to_end(&mut self, world: &Arc<World>, options: &Options, reroute: Option<Reroute>) -> Guide {
        uninterrupted(|interrupt| self.run(world, options, reroute, interrupt))
    }

    /// The cells that plain A* would expand for the same route, in order.
    pub fn expanded_cells(
        &mut self,
        world: &Arc<World>,
        options: &RouteOptions,
        reroute: Option<Reroute>,
        interrupt: Interrupt,
    ) -> Result<Arc<[Cell]>, Cancelled> {
        let Stops::Cells(stops) = &world.stops else { return Ok(Arc::default()) };
        let replay = || {
            let router = prepared(&mut self.router, world, options.clearance);
            Ok(router.replay(&mut self.search, stops, options.diagonals, reroute, interrupt)?.into())
        };
        self.expanded_cells.try_get((Identity::of(world), options.clone(), reroute), replay).cloned()
    }

    /// The search alone, between the cells of `world`'s stops.
    pub fn route(
        &mut self,
        world: &Arc<World>,
        options: &RouteOptions,
        reroute: Option<Reroute>,
        interrupt: Interrupt,
    ) -> Result<Result<Arc<Route>, NoRoute>, Cancelled> {
        let Stops::Cells(stops) = &world.stops else { return Ok(Err(NoRoute::NoFloor)) };
        let search = || {
            let router = prepared(&mut self.router, world, options.clearance);
            let mut route = router.route(&mut self.search, stops, options.diagonals, reroute, interrupt)?;
            if options.nearest
                && route.is_err()
                && let Some(stops) = router.with_nearest_goal(stops, reroute)
            {
                route = router.route(&mut self.search, &stops, options.diagonals, reroute, interrupt)?;
            }
            Ok(route.map(Arc::new))
        };
        self.route.try_get((Identity::of(world), options.clone(), reroute), search).cloned()
    }

    fn path_along(
        &mut self,
        route: &Arc<Route>,
        world: &World,
        options: &PathOptions,
    ) -> Result<Arc<Path>, NoLine> {
        let thinning = thinning(options, route.clearance);
        let thinned = || thin(route, &world.walls, thinning).into();
        let waypoints = self.waypoints.get((Identity::of(route), thinning), thinned);
        let shape =
            || Path::along(route, waypoints, &world.walls, world.ground.as_ref(), options).map(Arc::new);
        Ok(self.path.get((Identity::of(waypoints), options.clone(), world.ground.clone()), shape).clone()?)
    }

    fn free_path(
        &mut self,
        points: &Points,
        world: &World,
        options: &PathOptions,
    ) -> Result<Arc<Path>, NoLine> {
        let shape = || Path::of_free_points(points, world.ground.as_ref(), options).map(Arc::new);
        Ok(self.path.get((points.identity(), options.clone(), world.ground.clone()), shape).clone()?)
    }

    fn line(&mut self, path: &Arc<Path>, world: &World, options: &Options) -> Result<Arc<Line>, NoLine> {
        let sample = || match &world.ground {
            Some(ground) => {
                Line::on(ground, Arc::clone(path), options.line.height, options.footprint).map(Arc::new)
            }
            None => Ok(Arc::new(Line::new(Arc::clone(path), options.line.height))),
        };
        let footprint = world.ground.as_ref().map(|_| options.footprint);
        Ok(self.line.get((Identity::of(path), options.line.clone(), footprint), sample).clone()?)
    }
}

/// The router in `slot`, brought up to date for `world` and `clearance`.
fn prepared<'a>(slot: &'a mut Option<Arc<Router>>, world: &World, clearance: f64) -> &'a Router {
    let costs = world.costs.as_ref();
    let router = slot.get_or_insert_with(|| Arc::new(Router::with_costs(&world.walls, costs, clearance)));
    if !router.is_for(&world.walls, costs, clearance) {
        Arc::make_mut(router).update(&world.walls, costs, clearance);
    }
    router
}
