//! `play`: the autopilot, with progress on the terminal and a clean stop on a signal.

use std::collections::HashSet;

use indicatif::ProgressBar;
use runner::{Activity, Desk, Ending, Halt, Job, Result, Until};

use crate::{
    args::Play,
    audience,
    print::{self, say, warn},
};

pub async fn play(desk: &Desk, options: &Play) -> Result<()> {
    let open_ended = if options.until_objectives { Until::ObjectivesMet } else { Until::Stopped };
    let until = options.turns.map(Until::Turns).or(options.until.map(Until::Date)).unwrap_or(open_ended);
    let mut reporter = Reporter::new(desk)?;
    let (mut status, mut signals) = (desk.status(), Signals::listen());
    let (broadcast, spinner) = (audience::admit(desk, &options.audience).await?, reporter.spinner.clone());
    let mut attending = std::pin::pin!(audience::attend(&broadcast, |line| spinner.suspend(|| warn(line))));

    // Its own task, so that printing never holds up the turn.
    let player = desk.clone();
    let mut job = tokio::spawn(async move { player.run(Job::Autopilot { until }).await });
    // A signal that came during start-up must find a job to stop.
    status.changed().await.ok();
    let ended = loop {
        tokio::select! {
            ended = &mut job => break ended.unwrap_or_else(|error| std::panic::resume_unwind(error.into_panic())),
            Ok(()) = status.changed() => {
                let activity = status.borrow_and_update().activity.clone();
                reporter.update(activity);
            }
            never = &mut attending => match never {},
            () = signals.next() => {
                reporter.spinner.suspend(|| warn("Stopping. A jump that has started is let finish."));
                desk.halt(Halt::Now);
            }
        }
    };
    reporter.update(Activity::Idle);
    reporter.spinner.finish_and_clear();
    desk.close().await;

    let ending = match ended? {
        Ending::Stopped => "Stopped",
        Ending::ObjectivesMet => "The objectives are met",
        Ending::Done | Ending::Planned => "Done",
    };
    print::standing(ending, &desk.overview()?);
    Ok(())
}

struct Reporter<'a> {
    desk: &'a Desk,
    /// Drawn only on a terminal.
    spinner: ProgressBar,
    activity: Activity,
    /// The first turn that is not yet printed, and what has been printed of it.
    next: u32,
    said: HashSet<String>,
}

impl<'a> Reporter<'a> {
    fn new(desk: &'a Desk) -> Result<Self> {
        let turns = desk.turns(0)?;
        let open = turns.last().filter(|turn| !turn.jumped);
        let said = open.into_iter().flat_map(print::news).collect();
        let next = turns.len() as u32 - u32::from(open.is_some());
        Ok(Self { desk, spinner: ProgressBar::new_spinner(), activity: Activity::Idle, next, said })
    }

    fn update(&mut self, activity: Activity) {
        match &activity {
            _ if activity == self.activity => return,
            Activity::Working { detail, .. } => self.spinner.set_message(print::plain(detail)),
            Activity::Waiting { seconds, reason, .. } => {
                self.spinner.suspend(|| warn(&format!("{reason} Trying again in {seconds} s.")));
            }
            _ => {}
        }
        self.activity = activity;
        // A journal that cannot be read stops the job too, which then says why.
        let turns = self.desk.turns(self.next).unwrap_or_default();
        for (index, turn) in turns.iter().enumerate() {
            self.spinner.suspend(|| {
                print::news(turn).into_iter().filter(|line| self.said.insert(line.clone())).for_each(|line| say(&line));
                if turn.jumped {
                    print::turn(turn);
                }
            });
            if turn.jumped || index + 1 < turns.len() {
                self.next += 1;
                self.said.clear();
            }
        }
    }
}

/// Ctrl-C everywhere, and on Unix SIGTERM and a closed terminal.
struct Signals {
    #[cfg(unix)]
    streams: Vec<tokio::signal::unix::Signal>,
}

impl Signals {
    #[cfg(unix)]
    fn listen() -> Self {
        use tokio::signal::unix::{SignalKind, signal};
        // Listening for a hang-up away from a terminal would undo `nohup`.
        let hang_up = std::io::IsTerminal::is_terminal(&std::io::stdout()).then(SignalKind::hangup);
        let kinds = [SignalKind::interrupt(), SignalKind::terminate()].into_iter().chain(hang_up);
        Self { streams: kinds.flat_map(signal).collect() }
    }

    #[cfg(unix)]
    async fn next(&mut self) {
        std::future::poll_fn(|context| {
            let received = self.streams.iter_mut().any(|stream| stream.poll_recv(context).is_ready());
            if received { std::task::Poll::Ready(()) } else { std::task::Poll::Pending }
        })
        .await;
    }

    #[cfg(not(unix))]
    fn listen() -> Self {
        Self {}
    }

    #[cfg(not(unix))]
    async fn next(&mut self) {
        if tokio::signal::ctrl_c().await.is_err() {
            std::future::pending().await
        }
    }
}
