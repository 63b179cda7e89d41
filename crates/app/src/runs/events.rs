//! A run's events are its rows, in the order of their numbers: replaying and following are the same
//! read. A step or run that changed twice between two reads is seen once, as it is now.

use std::sync::Arc;
use std::time::Duration;

use futures_util::{Stream, StreamExt, TryStreamExt, stream};
use lingshu_core::{Id, RunKind};
use lingshu_store::Page;

use super::views::Size;
use crate::{Actor, App, Delta, List, LogLine, Paging, Result, Run, Step};

const PAGE: u64 = 500;
/// A page of events where there are few steps among them, so that a long log replays in few reads.
const LOG_PAGE: u64 = 2000;
const LOG_ROWS: u64 = 20;
/// A busy run's followers read at most this often.
const BREATH: Duration = Duration::from_millis(20);

#[derive(Debug)]
pub enum Event {
    Run(Box<Run>),
    Step(Box<Step>),
    Log(LogLine),
    /// Only a turn has these. They are not stored, and have no number of their own.
    Delta(Delta),
}

struct Batch {
    events: Vec<(i64, Event)>,
    /// Nothing up to this number is left to read.
    through: i64,
    is_last: bool,
}

impl App {
    pub async fn logs(&self, actor: &Actor, run: Id, paging: Paging) -> Result<List<LogLine>> {
        self.run_row(actor, run).await?;
        let page = paging.page()?;
        let (mut lines, mut next) = self.log_lines(actor, run, page).await?;
        if lines.len() > page.limit as usize {
            lines.truncate(page.limit as usize);
            next = lines.last().map(|line| line.seq);
        }
        Ok(List::new(lines, next))
    }

    /// A row holds up to a hundred lines, so this reads a few at a time, and may give more than the limit.
    async fn log_lines(&self, actor: &Actor, run: Id, page: Page) -> Result<(Vec<LogLine>, Option<i64>)> {
        let (mut lines, mut after) = (Vec::new(), page.after);
        loop {
            let rows = self.store.logs(actor.space, run, Page { limit: LOG_ROWS, after }).await?;
            for row in rows.items {
                let held = serde_json::from_str::<Vec<LogLine>>(&row.lines)?;
                lines.extend(held.into_iter().filter(|line| Some(line.seq) > page.after));
            }
            after = rows.next;
            if after.is_none() || lines.len() as u64 >= page.limit {
                return Ok((lines, after));
            }
        }
    }

    /// The events numbered above `after`, until the run has ended.
    pub async fn events(
        self: Arc<App>,
        actor: Actor,
        run: Id,
        after: i64,
    ) -> Result<impl Stream<Item = Result<(i64, Event)>>> {
        let is_turn = self.run_row(&actor, run).await?.kind == RunKind::Agent;
        let deltas =
            stream::iter(is_turn.then(|| self.deltas(run))).flatten().map(|delta| Ok((0, Event::Delta(delta))));
        let batches = stream::try_unfold(Some(after), move |after| {
            let (app, actor) = (self.clone(), actor.clone());
            async move {
                let Some(after) = after else { return Result::Ok(None) };
                let Batch { events, through, is_last } = app.next_batch(&actor, run, after).await?;
                Ok(Some((stream::iter(events.into_iter().map(Ok)), (!is_last).then_some(through))))
            }
        });
        Ok(stream::select(deltas, batches.try_flatten()))
    }

    async fn next_batch(&self, actor: &Actor, id: Id, after: i64) -> Result<Batch> {
        // The tables are read one after another, so first fix a number up to which all is committed.
        let (run, latest) = loop {
            let watch = self.engine.watch(id);
            let latest = self.store.last_seq(actor.space, id).await?;
            let run = self.run_row(actor, id).await?;
            let latest = latest.max(run.seq);
            if latest > after || !run.status.is_live() {
                break (run, latest);
            }
            watch.changed().await;
            tokio::time::sleep(BREATH).await;
        };
        let page = Page { limit: PAGE, after: Some(after) };
        let steps = self.store.steps_changed(actor.space, id, page).await?;
        let limit = if steps.items.len() as u64 > PAGE / 10 { PAGE } else { LOG_PAGE };
        let (lines, lines_end) = self.log_lines(actor, id, Page { limit, ..page }).await?;
        let through = [lines_end, steps.next].into_iter().flatten().fold(latest, i64::min);

        let mut events = Vec::from_iter(lines.into_iter().map(|line| (line.seq, Event::Log(line))));
        for step in steps.items {
            events.push((step.seq, Event::Step(self.step_view(step, Size::Abridged).await?.into())));
        }
        let is_last = !run.status.is_live() && through == latest;
        events.push((run.seq, Event::Run(self.run_view(run, Size::Abridged).await?.into())));
        events.retain(|(seq, _)| (after + 1..=through).contains(seq));
        events.sort_by_key(|(seq, _)| *seq);
        Ok(Batch { events, through, is_last })
    }
}
