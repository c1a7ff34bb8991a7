//! Keeping the machine from sleeping while the autopilot runs.

use std::sync::mpsc;

/// Lasts until it is dropped.
pub(crate) struct Awake(#[expect(dead_code, reason = "dropping it ends the thread")] mpsc::Sender<()>);

impl Awake {
    /// The request is held by a thread of its own: Windows ties it to one, and asking D-Bus blocks.
    pub fn stay() -> Self {
        let (held, released) = mpsc::channel();
        std::thread::spawn(move || {
            let request =
                keepawake::Builder::default().idle(true).reason("Playing on autopilot").app_name("Regent").create();
            match request {
                Ok(_awake) => drop(released.recv()),
                Err(error) => tracing::info!(%error, "this machine cannot be asked to stay awake"),
            }
        });
        Self(held)
    }
}
