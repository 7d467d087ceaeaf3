//! x
/// x
#[derive(Debug, thiserror::Error)]
pub enum WindowError {}
/// x
pub fn run(_: Option<std::path::PathBuf>, _: Vec<String>) -> Result<(), WindowError> {
    Ok(())
}
