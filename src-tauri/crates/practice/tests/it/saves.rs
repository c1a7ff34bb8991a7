use std::fs;
use std::path::Path;

use practice::{Error, Options, Server};

use crate::Game;

fn saving_in(dir: &Path) -> Options {
    Options { save_dir: Some(dir.to_owned()), ..Options::default() }
}

async fn restart(Game { server, id }: Game, dir: &Path) -> Game {
    drop(server);
    Game { server: Server::start(saving_in(dir)).await.unwrap(), id }
}

fn append_to_save(game: &Game, dir: &Path, bytes: &[u8]) {
    let path = dir.join(&game.id).with_extension("jsonl");
    fs::write(&path, [&fs::read(&path).unwrap(), bytes].concat()).unwrap();
}

#[tokio::test]
async fn a_game_survives_restarts_and_a_torn_last_line() {
    let dir = tempfile::tempdir().unwrap();
    let game = Game::create(saving_in(dir.path())).await;
    game.week("Invade Belgium.").await;
    let before = game.record();
    append_to_save(&game, dir.path(), b"{\"order\":\"Fortifi\xc3");

    let game = restart(game, dir.path()).await;
    assert_eq!(game.record(), before);
    game.week("Invade Luxembourg.").await;

    let record = restart(game, dir.path()).await.record();
    assert_eq!((record.round, record.date.as_str()), (3, "2030-01-15"));
    assert_eq!(record.wars_started, ["Belgium", "Luxembourg"]);
}

#[tokio::test]
async fn a_damaged_line_is_named() {
    let dir = tempfile::tempdir().unwrap();
    let game = Game::create(saving_in(dir.path())).await;
    append_to_save(&game, dir.path(), b"nonsense\n");
    assert!(matches!(Server::start(saving_in(dir.path())).await, Err(Error::Damaged { line: 2, .. })));
}

#[tokio::test]
async fn a_rewind_takes_back_play_and_keeps_the_charges() {
    let dir = tempfile::tempdir().unwrap();
    let game = Game::create(saving_in(dir.path())).await;
    game.week("Fortify France.").await;
    game.week("Invade Belgium.").await;
    game.server.rewind(&game.id, 1).unwrap();

    let record = game.record();
    assert_eq!((record.round, record.jumps_saved, record.jumps_charged), (2, 1, 2));
    assert_eq!(record.orders, [(1, "Fortify France.".to_owned())]);
    assert_eq!(record.owners["Belgium"], "Belgium");
    assert_eq!(restart(game, dir.path()).await.record(), record);
}
