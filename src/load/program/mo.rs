//! A compiled catalogue, as the gettext manual describes it. The crates that read one either cannot
//! list its strings, or trust the lengths in it.

use super::catalogue::Item;
use crate::encoding;

const MAGIC: u32 = 0x9504_12de;
/// Ends the parts of a string that depends on the system.
const LAST_PART: usize = u32::MAX as usize;

struct Reader<'a> {
    bytes: &'a [u8],
    from_bytes: fn([u8; 4]) -> u32,
    /// Strings do not overlap, so together they are no longer than the file.
    left: usize,
}

/// The language that it declares, and its items.
pub fn read(bytes: &[u8]) -> Result<(String, Vec<Item>), String> {
    let from_bytes = [u32::from_le_bytes, u32::from_be_bytes]
        .into_iter()
        .find(|read| bytes.first_chunk().is_some_and(|&start| read(start) == MAGIC))
        .ok_or("it does not start as a compiled one does")?;
    let pairs = Reader { bytes, from_bytes, left: bytes.len() }.pairs()?;
    let header = pairs.iter().find(|[original, _]| original.is_empty());
    let header = header.map_or(&[][..], |[_, header]| header);
    let encoding = encoding::of_catalogue(header);
    let text = |bytes: &[u8]| encoding.decode_without_bom_handling(bytes).0.into_owned();
    let forms = |text: &str| text.split('\0').map(str::to_owned).collect();
    let item = |[original, translation]: &[Vec<u8>; 2]| Item {
        // A context comes first.
        originals: forms(text(original).rsplit('\x04').next().unwrap_or_default()),
        translations: forms(&text(translation)),
        line: None,
    };
    let language = text(header).lines().find_map(|it| Some(it.strip_prefix("Language:")?.into()));
    let items = pairs.iter().filter(|[original, _]| !original.is_empty()).map(item);
    Ok((language.unwrap_or_default(), items.collect()))
}

impl Reader<'_> {
    fn pairs(&mut self) -> Result<Vec<[Vec<u8>; 2]>, String> {
        let mut pairs = Vec::new();
        let tables = [self.number(12)?, self.number(16)?];
        for at in 0..self.number(8)? {
            let [original, translation] = tables.map(|table| {
                let row = table + 8 * at;
                self.take(self.number(row + 4)?, self.number(row)?)
            });
            pairs.push([original?, translation?]);
        }
        if self.number(4)? & 0xffff > 0 {
            let tables = [self.number(40)?, self.number(44)?];
            for at in 0..self.number(36)? {
                let [original, translation] =
                    tables.map(|table| self.in_parts(self.number(table + 4 * at)?));
                pairs.push([original?, translation?]);
            }
        }
        Ok(pairs)
    }

    /// A string with `%<PRIu64>` is kept as the text around it. Any conversion will do for that.
    fn in_parts(&mut self, start: usize) -> Result<Vec<u8>, String> {
        let (mut text, mut offset, mut row) = (Vec::new(), self.number(start)?, start + 4);
        loop {
            let length = self.number(row)?;
            text.extend(self.take(offset, length)?);
            if self.number(row + 4)? == LAST_PART {
                text.pop_if(|last| *last == 0);
                return Ok(text);
            }
            text.push(b'u');
            (offset, row) = (offset + length, row + 8);
        }
    }

    fn number(&self, at: usize) -> Result<usize, String> {
        let bytes =
            self.bytes.get(at..).and_then(<[u8]>::first_chunk).ok_or_else(|| self.cut(at))?;
        Ok((self.from_bytes)(*bytes) as usize)
    }

    fn take(&mut self, at: usize, length: usize) -> Result<Vec<u8>, String> {
        let end = at.saturating_add(length);
        let bytes = self.bytes.get(at..end).ok_or_else(|| self.cut(end))?;
        self.left = self.left.checked_sub(length + 1).ok_or("its strings overlap")?;
        Ok(bytes.to_vec())
    }

    fn cut(&self, at: usize) -> String {
        format!("it refers to byte {at}, and has only {}", self.bytes.len())
    }
}
