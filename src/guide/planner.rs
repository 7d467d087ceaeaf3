//! Loading a scene's files, and keeping them for the next scene.

use std::sync::Arc;

use super::art::ArtLoader;
use super::{Guide, Options, Pipeline};
use crate::cache::{Cache, Identity};
use crate::level::Level;
use crate::level::art::LevelArt;
use crate::picture::Picture;
use crate::route::Reroute;
use crate::scene::{LevelOptions, Scene, WorldOptions};
use crate::style::TextureSource;
use crate::world::{LoadError, World, load_level};

/// Turns scenes into guides, reusing every stage that the last scene had in common.
#[derive(Debug, Default)]
pub struct Planner {
    level: Cache<LevelOptions, Result<Arc<Level>, LoadError>>,
    texture: Cache<TextureSource, Result<Arc<Picture>, LoadError>>,
    world: Cache<(Identity<Level>, WorldOptions), Arc<World>>,
    /// Nothing where no picture will be drawn.
    art: Option<ArtLoader>,
    pub(crate) pipeline: Pipeline,
}

impl Planner {
    /// A planner that also reads the level's art or the backdrop, which only pictures need.
    pub fn with_art() -> Self {
        Self { art: Some(ArtLoader::default()), ..Self::default() }
    }

    /// The guide of `scene`. With a `reroute`, a searched line starts there instead of at the start.
    pub fn plan(&mut self, scene: &Scene, reroute: Option<Reroute>) -> Result<Guide, LoadError> {
        let level = self.level(scene)?;
        let texture = self.texture(scene)?;
        let art = self.art(scene)?;
        let world = self.world(&level, scene);
        let guide = self.pipeline.run_to_end(&world, &Options::from(scene), reroute);
        Ok(Guide { texture, art, ..guide })
    }

    pub(crate) fn level(&mut self, scene: &Scene) -> Result<Arc<Level>, LoadError> {
        let options = LevelOptions::from(scene);
        self.level.get(options.clone(), || load_level(&options, None).map(Arc::new)).clone()
    }

    pub(crate) fn texture(&mut self, scene: &Scene) -> Result<Option<Arc<Picture>>, LoadError> {
        let Some(source) = &scene.ribbon.texture else { return Ok(None) };
        let load = || source.load().map(Arc::new).map_err(LoadError::Texture);
        self.texture.get(source.clone(), load).clone().map(Some)
    }

    pub(crate) fn art(&mut self, scene: &Scene) -> Result<Option<Arc<LevelArt>>, LoadError> {
        self.art.as_mut().map_or(Ok(None), |loader| loader.load(scene))
    }

    pub(crate) fn world(&mut self, level: &Arc<Level>, scene: &Scene) -> Arc<World> {
        let options = WorldOptions::from(&*scene.counted_from(level.origin));
        let earlier = self.world.last().and_then(|world| world.ground.clone());
        let make = || Arc::new(World::new(level, &options, earlier.as_ref()));
        Arc::clone(self.world.get((Identity::of(level), options.clone()), make))
    }

    /// Makes the next plan read the level, the texture and the art again.
    pub(crate) fn forget_files(&mut self) {
        self.level = Cache::default();
        self.texture = Cache::default();
        if let Some(loader) = &mut self.art {
            *loader = ArtLoader::default();
        }
    }
}
