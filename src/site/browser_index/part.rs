//! One part of the index, as a script that leaves its data on its own element.

use anyhow::Result;
use serde::Serialize;

use crate::site::spill_file::{SiteFile, SpillFile};

/// Most parts fit into this without growing.
const USUAL_BYTES: usize = 1 << 15;

pub struct IndexPart {
    pub name: String,
    pub hash: u64,
    pub script: SiteFile,
}

impl IndexPart {
    pub fn new(name: String, data: &impl Serialize, spill_file: &SpillFile) -> Result<Self> {
        let mut json = Vec::with_capacity(USUAL_BYTES);
        serde_json::to_writer(&mut json, data)?;
        Ok(Self::of_json(name, &json, spill_file))
    }

    pub fn of_json(name: String, json: &[u8], spill_file: &SpillFile) -> Self {
        let opening = format!("document.currentScript.fixbook.set(\"{name}\",");
        let script = [opening.as_bytes(), json, b");\n"].concat();
        Self { name, hash: xxhash_rust::xxh3::xxh3_64(&script), script: spill_file.keep(script) }
    }
}
