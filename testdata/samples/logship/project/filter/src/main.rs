mod record;

use clap::Parser;
use record::{parse_line, Level};

/// Print the log lines that matter
#[derive(Parser)]
#[command(name = "logfilter")]
struct Args {
    /// Print errors only
    #[arg(short, long)]
    errors: bool,
}

fn main() {
    let least = if Args::parse().errors { Level::Error } else { Level::Info };
    for line in std::io::stdin().lines().map_while(Result::ok) {
        if let Some(record) = parse_line(&line) {
            if record.reaches(least) {
                println!("{}", record.message);
            }
        }
    }
}
