//! Ratings, which everyone sees, and feedback, which goes to the author.

use lingshu_core::{Id, TeamRole};
use lingshu_store::{Changes, ListingFeedbackRow, ListingRatingRow, ListingRow, Page};

use super::cards::check_length;
use super::{Feedback, FeedbackDraft, Listing, Rating, Reader, forbidden};
use crate::{Actor, App, Error, List, Paging, Result};

const LONGEST_FEEDBACK: usize = 2000;
/// From one person, on one template.
const MOST_FEEDBACK: u64 = 100;

/// The mean in thousandths, and below it the number of ratings.
pub(super) fn score(stars: i64, ratings: i64) -> i64 {
    (((stars * 1000).checked_div(ratings).unwrap_or_default()) << 32) + ratings
}

impl Reader<'_> {
    fn receives_feedback(&self, row: &ListingRow) -> bool {
        self.is_author(row) || (row.author_id.is_none() && self.role == TeamRole::Admin)
    }

    fn show_feedback(&self, row: ListingFeedbackRow) -> Feedback {
        let ListingFeedbackRow { id, sender: from, version, text, user_id, created_at, .. } = row;
        Feedback { id, from, version, text, is_mine: user_id == self.actor.user.id, created_at }
    }
}

impl App {
    /// It replaces the actor's earlier one.
    pub async fn rate_listing(&self, actor: &Actor, id: Id, Rating { stars }: Rating) -> Result<Listing> {
        let _alone = self.plaza.locks.of(id).await;
        let (reader, mut row) = self.listing_row(actor, id).await?;
        if stars.is_some_and(|stars| !(1..=5).contains(&stars)) {
            return Err(Error::bad_field("stars", "out_of_range", "a rating is 1 to 5 stars", "Mend that value."));
        }
        if reader.is_author(&row) {
            return Err(forbidden("an author cannot rate their own template"));
        }
        let mut changes = Changes::default();
        if let Some(old) = self.store.ratings_by(actor.user.id, vec![id]).await?.pop() {
            (row.ratings, row.stars) = (row.ratings - 1, row.stars - i64::from(old.stars));
            changes.delete(&old);
        }
        if let Some(stars) = stars {
            (row.ratings, row.stars) = (row.ratings + 1, row.stars + i64::from(stars));
            changes.insert(&ListingRatingRow { listing_id: id, user_id: actor.user.id, space_id: row.space_id, stars });
        }
        row.score = score(row.stars, row.ratings);
        changes.revise_listing(&row);
        self.store.commit(changes).await?;
        self.show_listing(&reader, &row).await
    }

    /// The latest first: all of it for the author, and their own for anyone else.
    pub async fn listing_feedback(&self, actor: &Actor, id: Id, paging: Paging) -> Result<List<Feedback>> {
        let (reader, row) = self.listing_row(actor, id).await?;
        let from = (!reader.receives_feedback(&row)).then_some(actor.user.id);
        Ok(self.store.listing_feedback(&row, from, paging.page()?).await?.map(|row| reader.show_feedback(row)).into())
    }

    pub async fn send_feedback(
        &self,
        actor: &Actor,
        id: Id,
        FeedbackDraft { text }: FeedbackDraft,
    ) -> Result<Feedback> {
        let _alone = self.plaza.locks.of(id).await;
        let (reader, row) = self.listing_row(actor, id).await?;
        if text.trim().is_empty() {
            return Err(Error::bad_field("text", "missing", "the message is empty", "Write something."));
        }
        check_length("text", &text, LONGEST_FEEDBACK)?;
        let earlier = self.store.listing_feedback(&row, Some(actor.user.id), Page::first(MOST_FEEDBACK - 1)).await?;
        if earlier.next.is_some() {
            let detail = format!("one person sends at most {MOST_FEEDBACK} messages about one template");
            return Err(Error::conflict("too_much_feedback", detail));
        }
        let feedback = ListingFeedbackRow {
            id: Id::generate(),
            listing_id: id,
            space_id: row.space_id,
            version: row.version,
            user_id: actor.user.id,
            sender: actor.user.shown_name().to_owned(),
            text: text.trim().to_owned(),
            created_at: self.engine.now(),
        };
        let (name, mut changes) = (reader.card(&row)?.name, Changes::default());
        changes.insert(&feedback);
        let told = match row.author_id {
            Some(author) => Vec::from_iter(self.store.user(author).await?.as_deref().cloned()),
            None => self.store.active_admins().await?,
        };
        for user in told.iter().filter(|user| user.id != actor.user.id) {
            let message = format!("Feedback from {}: {}", feedback.sender, feedback.text);
            changes.insert(&self.plaza_notice(user, reader.team(), &name, message));
        }
        self.store.commit(changes).await?;
        Ok(reader.show_feedback(feedback))
    }
}
