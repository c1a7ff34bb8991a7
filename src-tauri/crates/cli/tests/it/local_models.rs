//! Opt-in: a real model on loopback plays five turns, or pauses with a reason. `REGENT_LOCAL_MODEL` holds the options that choose it, such as
//! `--provider ollama --model smollm2`.

use crate::rig::{Rig, Site};

#[test]
#[ignore = "needs a local model server"]
fn a_real_small_model_plays_or_pauses_with_a_reason() {
    let options = std::env::var("REGENT_LOCAL_MODEL").expect("REGENT_LOCAL_MODEL");
    let site = Site::start();
    let rig = Rig::on(&site, None, &[]);
    rig.run(&["set", "d"].into_iter().chain(options.split_whitespace()).collect::<Vec<_>>()).ok();

    let ran = rig.play(5);
    println!("exit {}\n{}{}", ran.code, ran.out, ran.err);
    assert!(ran.code == 0 || ran.code == 3 && ran.err.contains("Paused: "));
    let record = site.record();
    assert!(!rig.turns()[0].trail.deliberations.is_empty(), "the model was never asked");
    assert_eq!(record.jumps_charged as usize, rig.jumps());
    assert!(record.orders.iter().all(|(_, text)| text.split_whitespace().count() >= 2), "{:?}", record.orders);
}
