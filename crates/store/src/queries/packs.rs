use lingshu_core::Id;
use sea_orm::{ColumnTrait, Condition, EntityTrait, Order, QueryFilter, QueryOrder, QuerySelect, Select};

use crate::{Changes, PackFileRow, PackRow, PackVersionRow, Page, Paged, Result, Store, pack, pack_file, pack_version};

impl Store {
    /// The latest first.
    pub async fn packs(&self, space: Id) -> Result<Vec<PackRow>> {
        Ok(packs(space).order_by_desc(pack::Column::Id).all(&self.reader).await?)
    }

    pub async fn pack(&self, space: Id, id: Id) -> Result<Option<PackRow>> {
        Ok(packs(space).filter(pack::Column::Id.eq(id)).one(&self.reader).await?)
    }

    pub async fn pack_version(&self, pack: &PackRow, version: i64) -> Result<Option<PackVersionRow>> {
        Ok(versions(pack).filter(pack_version::Column::Version.eq(version)).one(&self.reader).await?)
    }

    pub async fn pack_versions(&self, pack: &PackRow, page: Page) -> Result<Paged<PackVersionRow>> {
        self.page(versions(pack), pack_version::Column::Version, Order::Desc, page).await
    }

    pub async fn pack_files(&self, pack: &PackRow, digests: Vec<String>) -> Result<Vec<PackFileRow>> {
        Ok(files(pack).filter(pack_file::Column::Digest.is_in(digests)).all(&self.reader).await?)
    }

    /// Of the files of all its versions.
    pub async fn pack_digests(&self, pack: &PackRow) -> Result<Vec<String>> {
        Ok(files(pack).select_only().column(pack_file::Column::Digest).into_tuple().all(&self.reader).await?)
    }
}

fn packs(space: Id) -> Select<pack::Entity> {
    pack::Entity::find().filter(pack::Column::SpaceId.eq(space))
}

fn versions(pack: &PackRow) -> Select<pack_version::Entity> {
    let rows = pack_version::Entity::find().filter(pack_version::Column::SpaceId.eq(pack.space_id));
    rows.filter(pack_version::Column::PackId.eq(pack.id))
}

fn files(pack: &PackRow) -> Select<pack_file::Entity> {
    let rows = pack_file::Entity::find().filter(pack_file::Column::SpaceId.eq(pack.space_id));
    rows.filter(pack_file::Column::PackId.eq(pack.id))
}

impl Changes {
    /// A conflict unless the stored row is the version just before this one. Its variables stay as they are.
    pub fn revise_pack(&mut self, row: &PackRow) -> &mut Self {
        let values = [
            (pack::Column::Name, row.name.clone().into()),
            (pack::Column::Manifest, row.manifest.clone().into()),
            (pack::Column::Version, row.version.into()),
            (pack::Column::UpdatedAt, row.updated_at.into()),
        ];
        let wanted = Condition::all().add(pack::Column::Id.eq(row.id)).add(pack::Column::Version.eq(row.version - 1));
        self.update_where::<PackRow>(values, wanted, true)
    }

    pub fn bind_pack(&mut self, row: &PackRow) -> &mut Self {
        let values = [(pack::Column::Variables, row.variables.clone().into())];
        self.update_where::<PackRow>(values, Condition::all().add(pack::Column::Id.eq(row.id)), true)
    }

    pub fn mark_pack(&mut self, row: &PackRow, critical: bool) -> &mut Self {
        let values = [(pack::Column::Critical, critical.into())];
        self.update_where::<PackRow>(values, Condition::all().add(pack::Column::Id.eq(row.id)), true)
    }

    pub fn delete_pack(&mut self, row: &PackRow) -> &mut Self {
        self.delete_where::<PackVersionRow>(pack_version::Column::PackId.eq(row.id));
        self.delete_where::<PackFileRow>(pack_file::Column::PackId.eq(row.id)).delete(row)
    }
}
