//! What a listing says of itself, and the words and labels by which it is found.

use lingshu_core::{Facet, Id};
use lingshu_store::{Changes, ListingLabelRow, ListingRow};
use lingshu_task::Language;
use lingshu_template::Template;

use super::{Listing, ListingCard, Reader};
use crate::error::check_name;
use crate::{App, Error, Result};

const LONGEST_DESCRIPTION: usize = 4000;
const LONGEST_LABEL: usize = 50;
const MOST_TAGS: usize = 20;

/// As labels and searches compare it.
pub(super) fn folded(text: &str) -> String {
    lingshu_knowledge::plain(text.trim()).replace('\0', " ").to_lowercase()
}

pub(super) fn code_of(language: Language) -> &'static str {
    if language == Language::Zh { "zh" } else { "en" }
}

pub(super) fn check_length(field: &str, text: &str, most: usize) -> Result<()> {
    if text.chars().count() > most {
        let message = format!("that is longer than {most} characters");
        return Err(Error::bad_field(field, "out_of_range", message, "Shorten it."));
    }
    Ok(())
}

impl ListingCard {
    pub(super) fn of(template: &Template) -> ListingCard {
        let Template { name, description, category, tags, contributor, .. } = template.clone();
        ListingCard { name, description, category, tags, contributor }
    }

    pub(super) fn write_into(self, template: &mut Template) {
        let ListingCard { name, description, category, tags, contributor } = self;
        (template.name, template.description, template.category) = (name, description, category);
        (template.tags, template.contributor) = (tags, contributor);
    }

    /// Without blank or repeated tags.
    pub(super) fn checked(mut self) -> Result<ListingCard> {
        for line in [&mut self.name, &mut self.category, &mut self.contributor].into_iter().chain(&mut self.tags) {
            *line = line.trim().to_owned();
        }
        let mut seen = std::collections::HashSet::from([String::new()]);
        self.tags.retain(|tag| seen.insert(folded(tag)));
        if self.tags.len() > MOST_TAGS {
            let message = format!("a template has at most {MOST_TAGS} tags");
            return Err(Error::bad_field("tags", "out_of_range", message, "Keep the ones that say the most."));
        }
        check_name("name", &self.name)?;
        check_name("contributor", &self.contributor)?;
        check_length("description", &self.description, LONGEST_DESCRIPTION)?;
        for (facet, label) in self.labels() {
            let field = if facet == Facet::Tag { "tags" } else { "category" };
            check_name(field, label)?;
            check_length(field, label, LONGEST_LABEL)?;
            check_length(field, &folded(label), LONGEST_LABEL)?;
        }
        Ok(self)
    }

    fn labels(&self) -> impl Iterator<Item = (Facet, &String)> {
        let category = Some(&self.category).filter(|category| !category.is_empty());
        self.tags.iter().map(|tag| (Facet::Tag, tag)).chain(category.map(|category| (Facet::Category, category)))
    }

    fn words(&self) -> String {
        folded(&[&*self.name, &self.description, &self.category, &self.tags.join(" "), &self.contributor].join(" "))
    }
}

/// Gives the row its cards, and replaces its labels. It is the caller's to save the row.
pub(super) fn set_cards(
    row: &mut ListingRow,
    card: &ListingCard,
    chinese: Option<&ListingCard>,
    changes: &mut Changes,
) -> Result<()> {
    (row.card, row.chinese_card) = (serde_json::to_string(card)?, chinese.map(serde_json::to_string).transpose()?);
    let cards = match chinese {
        Some(chinese) => vec![(card, Some(Language::En)), (chinese, Some(Language::Zh))],
        None => vec![(card, None)],
    };
    row.words = Vec::from_iter(cards.iter().map(|(card, _)| card.words())).join(" ");
    changes.delete_labels(row.id);
    for (card, language) in cards {
        for (facet, label) in card.labels() {
            changes.insert(&ListingLabelRow {
                id: Id::generate(),
                listing_id: row.id,
                space_id: row.space_id,
                facet,
                word: folded(label),
                shown: label.clone(),
                language: language.map(|language| code_of(language).to_owned()),
            });
        }
    }
    Ok(())
}

impl Reader<'_> {
    pub(super) fn card(&self, row: &ListingRow) -> Result<ListingCard> {
        Ok(serde_json::from_str(self.choose(row.card.as_str(), row.chinese_card.as_deref()))?)
    }
}

impl App {
    pub(super) async fn show_listings(&self, reader: &Reader<'_>, rows: &[ListingRow]) -> Result<Vec<Listing>> {
        let rated = Vec::from_iter(rows.iter().filter(|row| row.ratings > 0).map(|row| row.id));
        let own =
            if rated.is_empty() { Vec::new() } else { self.store.ratings_by(reader.actor.user.id, rated).await? };
        let show = |row: &ListingRow| {
            let ListingRow { id, kind, version, uses, ratings, stars, created_at, updated_at, .. } = *row;
            Ok(Listing {
                id,
                kind,
                card: reader.card(row)?,
                team: reader.team(),
                version,
                uses,
                rating: (ratings > 0).then(|| (stars as f64 * 100.0 / ratings as f64).round() / 100.0),
                ratings,
                my_rating: own.iter().find(|rating| rating.listing_id == id).map(|rating| rating.stars),
                is_mine: reader.is_author(row),
                is_shipped: row.author_id.is_none(),
                may_withdraw: reader.may_withdraw(row),
                withdrawn: row.withdrawn_by.is_some(),
                created_at,
                updated_at,
            })
        };
        rows.iter().map(show).collect()
    }

    pub(super) async fn show_listing(&self, reader: &Reader<'_>, row: &ListingRow) -> Result<Listing> {
        Ok(self.show_listings(reader, std::slice::from_ref(row)).await?.remove(0))
    }
}
