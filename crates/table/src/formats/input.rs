//! Where a table file's bytes are. A child process can open no file, so it has them in memory.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::sync::Arc;

pub enum Input {
    File(File),
    Memory(Cursor<Arc<[u8]>>),
}

impl Input {
    pub fn length(&self) -> io::Result<u64> {
        match self {
            Input::File(file) => Ok(file.metadata()?.len()),
            Input::Memory(bytes) => Ok(bytes.get_ref().len() as u64),
        }
    }

    /// For one reader at a time, since a file's handles share their position.
    pub fn rewound(&self) -> io::Result<Input> {
        let mut input = match self {
            Input::File(file) => Input::File(file.try_clone()?),
            Input::Memory(bytes) => Input::Memory(bytes.clone()),
        };
        input.rewind().map(|()| input)
    }
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Input::File(file) => file.read(buffer),
            Input::Memory(bytes) => bytes.read(buffer),
        }
    }
}

impl Seek for Input {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        match self {
            Input::File(file) => file.seek(to),
            Input::Memory(bytes) => bytes.seek(to),
        }
    }
}
