//! One part of the index, as a script that leaves its data on its own element.

use anyhow::Result;
use serde::Serialize;

use crate::site::spill_file::{SiteFile, SpillFile};

pub struct IndexPart {
    pub name: String,
    pub hash: u64,
    pub script: SiteFile,
}

impl IndexPart {
    pub fn new(name: String, data: &impl Serialize, spill_file: &SpillFile) -> Result<Self> {
        Ok(Self::of_json(name, &serde_json::to_vec(data)?, spill_file))
    }

    pub fn of_json(name: String, json: &[u8], spill_file: &SpillFile) -> Self {
        let opening = format!("document.currentScript.fixbook.set(\"{name}\",");
        let script = [opening.as_bytes(), json, b");\n"].concat();
        Self { name, hash: xxhash_rust::xxh3::xxh3_64(&script), script: spill_file.keep(script) }
    }
}
