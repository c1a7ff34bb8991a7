//! `play`: the autopilot, with progress on the terminal and a clean stop on a signal.

use std::collections::HashSet;

use indicatif::ProgressBar;
use runner::{Activity, Desk, Ending, Halt, Job, Result, Signals, Until, war_room::Journal};

use crate::{
    args::Play,
    audience, print,
    terminal::{one_line, say, warn},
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
        Ending::Planned => "A plan that you edited awaits you in the app",
        Ending::Done | Ending::Sent => "Done",
    };
    print::standing(ending, &desk.overview()?);
    say(&format!("  questions to the advisor, whole campaign: {}", reporter.journal.attempts().questions));
    Ok(())
}

struct Reporter {
    journal: Journal,
    /// Drawn only on a terminal.
    spinner: ProgressBar,
    activity: Activity,
    /// What has been printed of the turn in progress.
    said: HashSet<String>,
}

impl Reporter {
    fn new(desk: &Desk) -> Result<Self> {
        let mut journal = Journal::open(desk.room())?;
        journal.take_ended_turns();
        let said = journal.turns().iter().flat_map(print::news).collect();
        Ok(Self { journal, spinner: ProgressBar::new_spinner(), activity: Activity::Idle, said })
    }

    fn update(&mut self, activity: Activity) {
        match &activity {
            _ if activity == self.activity => return,
            Activity::Working { detail, .. } => self.spinner.set_message(one_line(detail)),
            Activity::Waiting { seconds, reason, .. } => {
                self.spinner.suspend(|| warn(&format!("{reason} Trying again in {seconds} s.")));
            }
            _ => {}
        }
        self.activity = activity;
        // A journal that cannot be read stops the job too, which then says why.
        self.journal.catch_up().ok();
        let ended = self.journal.take_ended_turns();
        for (index, turn) in ended.iter().chain(self.journal.turns()).enumerate() {
            self.spinner.suspend(|| {
                print::news(turn).into_iter().filter(|line| self.said.insert(line.clone())).for_each(|line| say(&line));
                if turn.jumped {
                    print::turn(turn);
                }
            });
            if index < ended.len() {
                self.said.clear();
            }
        }
    }
}
