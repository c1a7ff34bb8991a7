//! Serves the practice game and prints its address. Arguments name a skin, a number of regions, or faults to hold.
//! Each line typed afterwards names a fault to arm; an empty line clears them all.

use practice::{Options, Server};
use tokio::io::{AsyncBufReadExt, BufReader, stdin};

#[tokio::main]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut options = Options::default();
    for argument in std::env::args().skip(1) {
        match (argument.parse(), argument.parse()) {
            (Ok(skin), _) => options.skin = skin,
            (_, Ok(regions)) => options.regions = regions,
            _ => options.faults.hold(argument.parse().map_err(|_| format!("{argument} is no skin, number or fault"))?),
        }
    }
    let server = Server::start(options).await?;
    println!("{}", server.origin());
    let mut lines = BufReader::new(stdin()).lines();
    while let Some(line) = lines.next_line().await? {
        match line.trim().parse() {
            Ok(fault) => server.faults().arm(fault),
            Err(_) if line.trim().is_empty() => server.faults().clear_all(),
            Err(_) => eprintln!("{line} is not a fault. See docs/practice-game.md."),
        }
    }
    std::future::pending().await
}
