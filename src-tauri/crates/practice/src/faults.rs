//! Named switches that make the practice game misbehave as the real site is known to.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, EnumString, IntoEnumIterator};
use tokio::sync::broadcast;

/// `docs/practice-game.md` says what each one does, and when it has its chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumIter, EnumString, Serialize, Deserialize)]
pub enum Fault {
    FalseConquest,
    UnparseablePrompt,
    NoCache,
    ChangedCache,
    SignInPrompt,
    Captcha,
    LiveEngine,
    KnownPopup,
    UnknownPopup,
    IntroSlides,
    StartPlayingOnReload,
    PaidRewritePrompt,
    Catalyst,
    ChatOpenedByJump,
    EmptyJump,
    EmptyBalance,
    OrderNotSaved,
    JumpSavedButCut,
    JumpLost,
    AdvisorError,
    SlowAdvisor,
    ChatNeverAnswers,
    RequestFromWorker,
    RequestFromFrame,
    RenamedControl,
    RenameNation,
    StartStalls,
    SignInAtStart,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Position {
    #[default]
    Off,
    Armed,
    /// Armed, with no sign of it on the page.
    Hidden,
    Held,
}

#[derive(Debug, Default)]
struct Switch {
    position: Position,
    fired: u32,
}

/// Clones share the same switches.
#[derive(Clone, Debug)]
pub struct Faults {
    switches: Arc<Mutex<HashMap<Fault, Switch>>>,
    flips: broadcast::Sender<(Fault, bool)>,
}

impl Default for Faults {
    fn default() -> Self {
        Self { switches: Arc::default(), flips: broadcast::Sender::new(256) }
    }
}

impl Faults {
    /// Fires once, at its next chance.
    pub fn arm(&self, fault: Fault) {
        self.set(fault, Position::Armed);
    }

    /// Fires once, and gives the page no warning: a balance still reads as before when a request is refused for it.
    pub fn arm_unseen(&self, fault: Fault) {
        self.switches().entry(fault).or_default().position = Position::Hidden;
    }

    /// Fires at every chance until cleared.
    pub fn hold(&self, fault: Fault) {
        self.set(fault, Position::Held);
    }

    /// Also takes the fault's dialog off an open page, as a person would.
    pub fn clear(&self, fault: Fault) {
        self.set(fault, Position::Off);
    }

    pub fn clear_all(&self) {
        Fault::iter().for_each(|fault| self.clear(fault));
    }

    pub fn fired(&self, fault: Fault) -> u32 {
        self.switches().entry(fault).or_default().fired
    }

    pub(crate) fn is_on(&self, fault: Fault) -> bool {
        matches!(self.switches().entry(fault).or_default().position, Position::Armed | Position::Held)
    }

    /// Gives the fault its chance.
    pub(crate) fn fires(&self, fault: Fault) -> bool {
        let mut switches = self.switches();
        let switch = switches.entry(fault).or_default();
        let fires = switch.position != Position::Off;
        switch.fired += u32::from(fires);
        if switch.position != Position::Held {
            switch.position = Position::Off;
        }
        fires
    }

    pub(crate) fn flips(&self) -> broadcast::Receiver<(Fault, bool)> {
        self.flips.subscribe()
    }

    fn set(&self, fault: Fault, position: Position) {
        self.switches().entry(fault).or_default().position = position;
        // Sending fails only when no page is open to hear it.
        self.flips.send((fault, position != Position::Off)).ok();
    }

    fn switches(&self) -> MutexGuard<'_, HashMap<Fault, Switch>> {
        self.switches.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
