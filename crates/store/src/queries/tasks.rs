use std::sync::Arc;

use lingshu_core::{Id, Time};
use sea_orm::sea_query::ExprTrait;
use sea_orm::{ColumnTrait, Condition, EntityTrait, Order, QueryFilter, QueryOrder, QuerySelect, QueryTrait};

use crate::{
    Changes, CursorRow, NotificationRow, Page, Paged, Result, SlotRow, Store, TaskRow, VersionRow, cursor,
    notification, slot, task, version,
};

#[derive(Debug, Default)]
pub struct TaskFilter<'a> {
    pub name: Option<&'a str>,
    /// A part of the name, description or category, in any case.
    pub search: Option<&'a str>,
    pub category: Option<&'a str>,
    pub started: Option<bool>,
    pub draft: Option<bool>,
    pub archived: Option<bool>,
}

impl Store {
    pub async fn task(&self, space: Id, id: Id) -> Result<Option<Arc<TaskRow>>> {
        Ok(self.task_in_any_space(id).await?.filter(|row| row.space_id == space))
    }

    /// The one with this id, or else up to two with this name.
    pub async fn tasks_known_as(&self, space: Id, name: &str) -> Result<Vec<Arc<TaskRow>>> {
        if let Ok(id) = name.parse()
            && let Some(task) = self.task(space, id).await?
        {
            return Ok(vec![task]);
        }
        let named = self.tasks(space, TaskFilter { name: Some(name), ..Default::default() }, Page::first(2)).await?;
        Ok(named.items.into_iter().map(Arc::new).collect())
    }

    /// A webhook's caller has no space; the secret stands in for it.
    pub async fn task_with_webhook(&self, id: Id, hash: &str) -> Result<Option<Arc<TaskRow>>> {
        Ok(self.task_in_any_space(id).await?.filter(|row| row.webhook_hash.as_deref() == Some(hash)))
    }

    async fn task_in_any_space(&self, id: Id) -> Result<Option<Arc<TaskRow>>> {
        self.caches.tasks.get(id, async || Ok(task::Entity::find_by_id(id).one(&self.reader).await?)).await
    }

    pub async fn tasks(&self, space: Id, filter: TaskFilter<'_>, page: Page) -> Result<Paged<TaskRow>> {
        if [filter.name, filter.search, filter.category].iter().flatten().any(|text| text.contains('\0')) {
            return Ok(Paged { items: Vec::new(), next: None });
        }
        let search = |part: &str| {
            let has_it = |column| super::contains(column, part);
            has_it(task::Column::Name).or(has_it(task::Column::Description)).or(has_it(task::Column::Category))
        };
        let wanted = Condition::all()
            .add(task::Column::SpaceId.eq(space))
            .add_option(filter.name.map(|name| task::Column::Name.eq(name)))
            .add_option(filter.search.map(search))
            .add_option(filter.category.map(|category| task::Column::Category.eq(category)))
            .add_option(filter.started.map(|started| task::Column::Started.eq(started)))
            .add_option(filter.draft.map(|draft| task::Column::Draft.eq(draft)))
            .add_option(filter.archived.map(|archived| task::Column::Archived.eq(archived)));
        self.page(task::Entity::find().filter(wanted), task::Column::Id, Order::Desc, page).await
    }

    /// Each category in use, with its number of tasks.
    pub async fn categories(&self, space: Id) -> Result<Vec<(String, i64)>> {
        let category = task::Column::Category;
        let rows = task::Entity::find().filter(task::Column::SpaceId.eq(space)).filter(category.is_not_null());
        let rows = rows.filter(task::Column::Archived.eq(false));
        let counts = rows.select_only().column(category).column_as(ColumnTrait::count(&task::Column::Id), "tasks");
        Ok(counts.group_by(category).order_by_asc(category).into_tuple().all(&self.reader).await?)
    }

    /// Across all spaces, for the scheduler's start-up.
    pub async fn started_tasks(&self) -> Result<(Vec<TaskRow>, Vec<CursorRow>)> {
        let tasks = task::Entity::find().filter(task::Column::Started.eq(true)).all(&self.reader).await?;
        Ok((tasks, cursor::Entity::find().all(&self.reader).await?))
    }

    pub async fn cursor(&self, space: Id, task: Id) -> Result<Option<Time>> {
        let row = cursor::Entity::find_by_id(task).filter(cursor::Column::SpaceId.eq(space)).one(&self.reader).await?;
        Ok(row.map(|row| row.through))
    }

    pub async fn versions_by_id(&self, space: Id, ids: Vec<Id>) -> Result<Vec<VersionRow>> {
        let rows = version::Entity::find().filter(version::Column::Id.is_in(ids));
        Ok(rows.filter(version::Column::SpaceId.eq(space)).all(&self.reader).await?)
    }

    pub async fn versions(&self, space: Id, task: Id, number: Option<i32>, page: Page) -> Result<Paged<VersionRow>> {
        let rows =
            version::Entity::find().filter(version::Column::SpaceId.eq(space)).filter(version::Column::TaskId.eq(task));
        let rows = rows.apply_if(number, |rows, number| rows.filter(version::Column::Number.eq(number)));
        self.page(rows, version::Column::Id, Order::Desc, page).await
    }

    pub async fn slots(&self, space: Id, task: Id, page: Page) -> Result<Paged<SlotRow>> {
        let rows = slot::Entity::find().filter(slot::Column::SpaceId.eq(space)).filter(slot::Column::TaskId.eq(task));
        self.page(rows, slot::Column::DueAt, Order::Desc, page).await
    }
}

impl Changes {
    /// Removes a page of slots, as `Store::slots` gave it.
    pub fn delete_slots(&mut self, newest_first: &[SlotRow]) -> &mut Self {
        let Some(oldest) = newest_first.last() else { return self };
        let of_task = slot::Column::TaskId.eq(oldest.task_id);
        self.delete_where::<SlotRow>(of_task.and(slot::Column::DueAt.gte(oldest.due_at)))
    }

    /// Its runs and slots may be many, so the caller removes those first, a page at a time.
    pub fn delete_task(&mut self, task: &TaskRow) -> &mut Self {
        self.delete(task)
            .delete_origin(task.space_id, task.id)
            .delete_alerts(task)
            .delete_memory(task)
            .delete_where::<VersionRow>(version::Column::TaskId.eq(task.id))
            .delete_where::<CursorRow>(cursor::Column::TaskId.eq(task.id))
            .delete_where::<NotificationRow>(notification::Column::TaskId.eq(task.id))
    }
}
