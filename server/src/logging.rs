//! The log, on standard error. `COACHLANG_LOG` says how much, as in `debug` or `coachlang=trace`.

use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

pub fn start() {
    let wanted = std::env::var("COACHLANG_LOG").unwrap_or_default();
    let parsed = (!wanted.is_empty()).then(|| wanted.parse::<Targets>());
    let (filter, error) = match parsed.transpose() {
        Ok(filter) => (filter, None),
        Err(error) => (None, Some(error)),
    };
    let filter = filter.unwrap_or_else(|| Targets::new().with_target("coachlang", Level::WARN));
    let lines = tracing_subscriber::fmt::layer().with_writer(std::io::stderr);
    let subscriber = tracing_subscriber::registry().with(lines.with_filter(filter));
    subscriber.init();
    if let Some(error) = error {
        tracing::warn!("COACHLANG_LOG is ignored: {error}");
    }
}
