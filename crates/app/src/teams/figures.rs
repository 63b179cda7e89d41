//! A team's page: what it holds, and how much it is used.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use jiff::ToSpan;
use jiff::civil::Date;
use lingshu_core::{Id, TeamRole, Time};
use lingshu_engine::day_number;
use lingshu_store::{Counts, Measure, Shelf, SpaceRow, UsageRow};
use parking_lot::Mutex;

use crate::{Activity, Actor, App, DayActivity, Error, MemberActivity, Result, SubTeam, Team, TeamUsage};

const DAYS: i32 = 30;
/// A measurement that takes longer is kept for a while, so that a large team's page stays quick.
const SLOW: Duration = Duration::from_millis(100);
const KEPT_FOR: Duration = Duration::from_secs(60);

/// What no roll-up holds.
#[derive(Clone)]
pub(super) struct Measurement {
    storage_bytes: i64,
    runs_by_user: BTreeMap<Id, Counts>,
}

pub(super) type Measurements = Mutex<HashMap<Id, (Instant, Measurement)>>;

impl Activity {
    fn add_runs(&mut self, counts: &Counts) {
        self.runs += counts.get(&Measure::Runs);
        self.succeeded += counts.get(&Measure::Succeeded);
        self.failed += counts.get(&Measure::Failed);
        self.cancelled += counts.get(&Measure::Cancelled);
    }

    fn add_models(&mut self, row: &UsageRow) {
        self.model_calls += row.calls;
        self.tokens += row.input_tokens + row.output_tokens;
    }
}

/// Links are not followed, and what vanishes meanwhile counts as nothing.
fn bytes_under(folder: &Path) -> u64 {
    let (mut bytes, mut folders) = (0, vec![folder.to_owned()]);
    while let Some(folder) = folders.pop() {
        for entry in std::fs::read_dir(folder).into_iter().flatten().flatten() {
            match entry.metadata() {
                Ok(found) if found.is_dir() => folders.push(entry.path()),
                Ok(found) => bytes += found.len(),
                Err(_) => {}
            }
        }
    }
    bytes
}

impl App {
    pub async fn team(&self, actor: &Actor, id: Id) -> Result<Team> {
        let (inside, team) = self.enter_team(actor, id, TeamRole::Viewer).await?;
        let mut sub_teams = Vec::new();
        for row in self.store.sub_teams(&[id]).await? {
            if self.role_of(actor, row.id).await?.is_some() {
                sub_teams.push(self.figures_of(row).await?.0);
            }
        }
        let (SubTeam { name, level, members, tasks, storage_bytes, .. }, usage) =
            self.figures_of(SpaceRow::clone(&team)).await?;
        Ok(Team {
            id,
            name,
            description: team.description.clone(),
            level,
            parent: team.parent_id,
            role: inside.role,
            overseen: self.store.membership(id, actor.user.id).await?.is_none(),
            members,
            tasks,
            templates: self.count_templates(id).await?,
            storage_bytes,
            sub_teams,
            usage,
            created_at: team.created_at,
        })
    }

    pub(super) async fn count_templates(&self, space: Id) -> Result<i64> {
        Ok(self.store.count_listings(&Shelf::whole(space)).await? as i64)
    }

    async fn figures_of(&self, SpaceRow { id, name, level, .. }: SpaceRow) -> Result<(SubTeam, TeamUsage)> {
        let zone = lingshu_schedule::zone(&self.settings.timezone()).map_err(Error::internal)?;
        let date_of = |time: Time| zone.to_datetime(time.timestamp()).date();
        let first = date_of(self.engine.now()).saturating_sub((DAYS - 1).days());
        let since = zone.to_timestamp(first.into()).map_err(Error::internal)?.into();
        let day = |date: Date| (day_number(date), DayActivity { date, activity: Activity::default() });
        let mut days = BTreeMap::from_iter(first.series(1.day()).take(DAYS as usize).map(day));
        let (mut total, mut by_user) = (Activity::default(), BTreeMap::<Id, Activity>::new());

        let figures = self.store.figures(id, since).await?;
        for (at, counts) in &figures.counts {
            days.entry(day_number(date_of(*at))).and_modify(|day| day.activity.add_runs(counts));
            total.add_runs(counts);
        }
        let Measurement { storage_bytes, runs_by_user } = self.measure(id, since).await?;
        runs_by_user.iter().for_each(|(user, counts)| by_user.entry(*user).or_default().add_runs(counts));
        self.store.flush().await?;
        for row in self.store.usage_since(Some(id), day_number(first)).await? {
            days.entry(row.day).and_modify(|day| day.activity.add_models(&row));
            by_user.entry(row.user_id).or_default().add_models(&row);
            total.add_models(&row);
        }

        let users = self.store.users_by_id(Vec::from_iter(by_user.keys().copied())).await?;
        let member =
            |(user, activity): (Id, Activity)| Some(MemberActivity { person: users.get(&user)?.into(), activity });
        let mut members = Vec::from_iter(by_user.into_iter().filter_map(member));
        members.sort_by_key(|member| Reverse(member.activity.runs));
        let usage = TeamUsage { total, days: days.into_values().collect(), members };
        let (members, tasks) =
            (self.store.count_members(id).await? as i64, figures.tasks.iter().map(|it| it.count).sum());
        Ok((SubTeam { id, name, level, members, tasks, storage_bytes, usage: total }, usage))
    }

    async fn measure(&self, space: Id, since: Time) -> Result<Measurement> {
        let kept = self.teams.measured.lock().get(&space).filter(|(at, _)| at.elapsed() < KEPT_FOR).cloned();
        if let Some((_, measurement)) = kept {
            return Ok(measurement);
        }
        let (began, mut runs_by_user) = (Instant::now(), BTreeMap::<Id, Counts>::new());
        for (user, origin, status, runs) in self.store.runs_by_user(space, since).await? {
            runs_by_user.entry(user).or_default().add_runs(origin, status, runs);
        }
        let measurement = Measurement { storage_bytes: self.storage_bytes(space).await?, runs_by_user };
        if began.elapsed() > SLOW {
            self.teams.measured.lock().insert(space, (Instant::now(), measurement.clone()));
        }
        Ok(measurement)
    }

    /// The shared files, and the members' attachments.
    pub(super) fn files_folders(&self, space: Id) -> [PathBuf; 2] {
        [self.engine.folders.of_space(space), self.engine.folders.of_members(space)]
    }

    pub(super) async fn storage_bytes(&self, space: Id) -> Result<i64> {
        let [shared, own] = self.files_folders(space);
        let files = tokio::task::spawn_blocking(move || bytes_under(&shared) + bytes_under(&own));
        let files = files.await.map_err(Error::internal)?;
        Ok(files as i64 + self.store.stored_bytes(space).await?)
    }
}
