//! The benchmark. `docs/performance.md` says how to run and read it.

mod batch;
mod diff;
mod editing;
mod files;
mod lenses;
mod library;
mod meaning;
mod replay;
mod scaling;
#[path = "../support/mod.rs"]
mod support;
mod tactics;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use clap::Parser;

#[derive(Parser)]
struct Args {
    /// A command that parses each line of the files named after it with rcssserver's parser
    #[arg(long)]
    rcssserver: Option<String>,
    /// A command that reads the recording named after it, such as librcsc's `rcgresultprinter`
    #[arg(long)]
    reader: Option<String>,
    /// A recording of a whole match
    #[arg(long)]
    recording: Option<String>,
    /// The taplo binary
    #[arg(long)]
    taplo: Option<String>,
    /// A checkout of release 0.1.0
    #[arg(long)]
    released: Option<String>,
    /// Changes the generated scripts
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Passed by cargo
    #[arg(long, hide = true)]
    bench: bool,
    #[arg(value_parser = SECTIONS.iter().map(|(name, _)| *name).collect::<Vec<_>>())]
    only: Vec<String>,
}

type Section = (&'static str, fn(&Args));

const SECTIONS: &[Section] = &[
    ("batch", batch::batch),
    ("editing", editing::editing),
    ("keystrokes", editing::keystrokes),
    ("board", editing::board),
    ("meaning", meaning::meaning),
    ("files", files::files),
    ("scaling", scaling::scaling),
    ("hostile", scaling::hostile),
    ("log", batch::log),
    ("replay", replay::replay),
    ("diff", diff::diff),
    ("tactics", tactics::tactics),
    ("lenses", lenses::lenses),
    ("library", library::library),
];

fn main() {
    let args = Args::parse();
    for (_, section) in SECTIONS
        .iter()
        .filter(|(name, _)| args.only.is_empty() || args.only.iter().any(|only| only == name))
    {
        section(&args);
    }
}

fn table(title: &str, columns: &[&str]) {
    println!(
        "\n{title}\n\n| {} |\n|{}",
        columns.join(" | "),
        " --- |".repeat(columns.len())
    );
}

fn row(cells: &[String]) {
    println!("| {} |", cells.join(" | "));
}

fn percentile(mut samples: Vec<f64>, share: f64) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[((samples.len() - 1) as f64 * share).round() as usize]
}

/// Milliseconds that a command takes. It must end by itself, with or without findings.
fn time(command: &mut Command) -> f64 {
    let start = Instant::now();
    let status = command
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .status()
        .unwrap();
    assert!(
        matches!(status.code(), Some(0 | 1)),
        "{command:?}: {status}"
    );
    start.elapsed().as_secs_f64() * 1e3
}

/// Builds the package in a folder, and gives the path of one of its binaries.
fn build_release(folder: &Path, binary: &str) -> PathBuf {
    let built = Command::new("cargo")
        .args(["build", "--quiet", "--release", "--target-dir", "target"])
        .current_dir(folder)
        .status();
    assert!(built.unwrap().success());
    folder.join("target/release").join(binary)
}

/// Our binary, with its address space held to 4 GB.
fn capped() -> Command {
    let mut command = Command::new("sh");
    command.args([
        "-c",
        "ulimit -v 4194304; exec \"$@\"",
        "sh",
        support::BINARY,
    ]);
    command
}
