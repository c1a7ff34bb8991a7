//! A campaign under a game master that does anything.

use std::{
    env,
    sync::{Arc, Mutex},
};

use runner::{war_room::Journal, world::Side};
use serde_json::json;

use super::{
    SERVER,
    master::{BORDERLAND, Master},
    stage::Stage,
};
use crate::rig::{Model, orders, round};

#[test]
#[ignore = "needs a running Open Historia"]
fn a_random_game_master_never_pauses_play_or_hides_who_we_are() {
    let setting = |name, default: u32| env::var(name).map_or(default, |value| value.parse().unwrap());
    let (turns, seed) = (setting("REGENT_MASTER_TURNS", 50), setting("REGENT_MASTER_SEED", 1));
    let master = Arc::new(Mutex::new(Master::new(seed.into())));
    let (simulator, informer) = (master.clone(), master.clone());
    let simulation = move |request: &str| {
        let round = (1..=turns).rfind(|round| request.contains(&format!("Decree {round}."))).unwrap();
        simulator.lock().unwrap().jump(round as usize)
    };
    let stage = Stage::simulated_by(SERVER, Arc::new(simulation));
    let model = Model::start(move |prompt| {
        let round = round(prompt);
        let mut answer = orders(&[&format!("Decree {round}.")]);
        let newest = informer.lock().unwrap().rivals.last().cloned();
        answer["messages"] = json!([{ "to": [newest], "text": format!("Letter {round}.") }]);
        answer
    });
    let romania = ["--site", &stage.site, "--scenario", "Modern Day", "--nation", "Romania"];
    stage.found(&[&romania[..], &model.args()].concat());
    println!("{}", stage.rig.play(turns).ok());

    let (room, master) = (stage.rig.room(), master.lock().unwrap());
    let mut journal = Journal::open(&room).unwrap();
    assert_eq!(stage.rig.jumps(), turns as usize);
    for turn in stage.rig.turns() {
        let world = journal.world(turn.observation().unwrap().world).unwrap();
        let (atlas, round) = (world.atlas().unwrap(), turn.round);
        let us = atlas.us().unwrap();
        assert_eq!(us.id(), "Romania", "round {round}");
        assert!(us.units.iter().all(|unit| atlas.region(&unit.region).is_some()), "round {round}: {:?}", us.units);
        assert!(turn.notices.iter().all(|it| !it.contains("Someone else")), "round {round}: {:?}", turn.notices);
        let mut lost = turn.changes.regions(Side::Lost).map(|region| atlas.map.region_id(region));
        assert!(lost.all(|id| id == BORDERLAND || !id.starts_with("ROU")), "round {round}: {:?}", turn.changes);
        assert!(turn.changes.renames.iter().all(|it| it.from != "Moldova"), "round {round}: {:?}", turn.changes);
        assert!(
            !turn.jumped || turn.messages.iter().any(|it| !it.replies.is_empty()),
            "round {round}: {:?}",
            turn.notices
        );
    }
    let world = journal.latest_world().unwrap();
    let growth = world.figures.iter().find(|figure| figure.name == "growth").map(|figure| figure.value);
    assert_eq!((world.nation.as_ref(), growth), (Some(&master.us), master.growth));
    assert!(room.outlines().unwrap().contains_key(BORDERLAND));
}
