//! The clock of every deadline on Chrome and on a game. It stands still while Regent does.
//!
//! The system's clock runs on while a process is stopped, and on some systems while the computer sleeps. Nothing could
//! have been heard in that time, so it is not time without an answer.

use std::{
    ops::Add,
    sync::{LazyLock, Mutex, PoisonError},
    thread,
    time::{self, Duration},
};

/// A thread reads the clock this often, so a much longer gap between two readings was a sleep.
const PULSE: Duration = Duration::from_millis(250);
const LONGEST_GAP: Duration = Duration::from_secs(1);

static CLOCK: LazyLock<Mutex<Clock>> = LazyLock::new(|| {
    thread::spawn(|| {
        loop {
            thread::sleep(PULSE);
            Instant::now();
        }
    });
    Mutex::new(Clock { read_at: time::Instant::now(), awake: Duration::ZERO, sleeps: 0 })
});

#[derive(Clone, Copy)]
struct Clock {
    read_at: time::Instant,
    awake: Duration,
    sleeps: u64,
}

fn read() -> Clock {
    let mut clock = CLOCK.lock().unwrap_or_else(PoisonError::into_inner);
    let now = time::Instant::now();
    match now - std::mem::replace(&mut clock.read_at, now) {
        gap if gap > LONGEST_GAP => clock.sleeps += 1,
        gap => clock.awake += gap,
    }
    *clock
}

/// How many times Regent has been asleep.
pub(crate) fn sleeps() -> u64 {
    read().sleeps
}

/// A moment of the time that Regent has been awake.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Instant(Duration);

impl Instant {
    pub fn now() -> Self {
        Self(read().awake)
    }

    pub fn elapsed(self) -> Duration {
        Self::now().0.saturating_sub(self.0)
    }

    /// Zero once it has passed.
    pub fn left(self) -> Duration {
        self.0.saturating_sub(Self::now().0)
    }
}

impl Add<Duration> for Instant {
    type Output = Self;

    fn add(self, time: Duration) -> Self {
        Self(self.0.saturating_add(time))
    }
}

/// `None` when `work` has not ended after this much waking time.
pub async fn timeout<T>(patience: Duration, work: impl Future<Output = T>) -> Option<T> {
    let (deadline, mut work) = (Instant::now() + patience, std::pin::pin!(work));
    loop {
        match tokio::time::timeout(deadline.left(), &mut work).await {
            Ok(done) => return Some(done),
            Err(_) if deadline.left().is_zero() => return None,
            Err(_) => {}
        }
    }
}
