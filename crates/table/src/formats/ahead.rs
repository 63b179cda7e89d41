//! Splits rows on one thread while another makes them cells, each of which is about half the work.

use std::mem::take;
use std::sync::mpsc::sync_channel;

use lingshu_gate::Failure;

use super::record::{Batch, Source, Visit};

const BATCH_BYTES: usize = 256 << 10;

/// As `produce(visit)`: its failure counts only if `visit` wanted every row before it.
pub fn read_ahead(produce: impl FnOnce(Visit) -> Result<(), Failure> + Send, visit: Visit) -> Result<(), Failure> {
    let (sender, batches) = sync_channel::<Batch>(2);
    std::thread::scope(|scope| {
        let producer = scope.spawn(move || {
            let mut batch = Batch::default();
            let outcome = produce(&mut |record| {
                batch.push(record);
                Ok(batch.size() < BATCH_BYTES || sender.send(take(&mut batch)).is_ok())
            });
            let _ = sender.send(batch);
            outcome
        });
        for mut batch in batches {
            let mut goes_on = true;
            batch.each(&mut |record| visit(record).inspect(|wanted| goes_on = *wanted))?;
            if !goes_on {
                return Ok(());
            }
        }
        producer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
