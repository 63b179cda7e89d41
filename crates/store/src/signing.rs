//! New audit entries are signed on their way to the writer, so that one which came another way stands out.

use sea_orm::{ActiveModelTrait, Iterable, TryIntoModel, Value};

use crate::{AuditRow, Changes, Row, Store, audit};

pub(crate) type Signer = Box<dyn Fn(&AuditRow) -> String + Send + Sync>;

impl Store {
    /// From now on, for as long as the store is open.
    pub fn sign_audit_with(&self, signer: impl Fn(&AuditRow) -> String + Send + Sync + 'static) {
        let _ = self.signer.set(Box::new(signer));
    }

    /// The entry goes with the next commit, whoever makes it.
    pub fn audit_soon(&self, entry: &AuditRow) {
        let mut changes = Changes::default();
        self.sign(changes.insert(entry));
        self.writer.riders.lock().inserts.append(&mut changes.inserts);
    }

    pub(crate) fn sign(&self, changes: &mut Changes) {
        let Some(signer) = self.signer.get() else { return };
        for insert in changes.inserts.iter_mut().filter(|it| !it.shape.replaces && it.shape.table == AuditRow::table())
        {
            // The values, and not the caller's row, are what will be read back.
            let mut entry = <audit::ActiveModel as ActiveModelTrait>::default();
            audit::Column::iter().zip(&insert.values).for_each(|(column, value)| entry.set(column, value.clone()));
            let signature = entry.try_into_model().ok().map(|entry| signer(&entry));
            insert.values[audit::Column::Signature as usize] = Value::from(signature);
        }
    }
}
