//! Files wherever they lie: in a space, in a granted folder, on an SFTP server or in an S3 bucket. Each is a
//! [`Volume`], and whatever is done with files is written once, over a [`Place`]. Also the MQTT client.

mod archive;
mod local;
pub mod mqtt;
mod place;
mod s3;
mod selection;
mod sftp;
mod transfer;
mod volume;

pub use archive::{pack, unpack, unpack_in_memory};
pub use local::Local;
pub use place::Place;
pub use s3::{Bucket, S3};
pub use selection::{Filter, Pattern, Selection};
pub use sftp::Sftp;
pub use transfer::{Transfer, remove};
pub use volume::{Entry, Reader, Volume, join, plain};
