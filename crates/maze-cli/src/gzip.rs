//! Reading gzip as `gzip -d` does: member after member, past the zeros that pad a block.

use std::io::{self, BufRead, BufReader, Read};

use flate2::bufread::GzDecoder;

pub const GZIP_SIGNATURE: &[u8] = b"\x1f\x8b";

/// More zeros than this are not padding, and may never end.
const MAX_PADDING: usize = 256 << 20;

/// The member being read, or none at the end.
pub struct Gunzip<R>(Option<GzDecoder<BufReader<R>>>);

impl<R: Read> Gunzip<R> {
    pub fn new(zipped: R) -> Self {
        Gunzip(Some(GzDecoder::new(BufReader::with_capacity(1 << 15, zipped))))
    }
}

impl<R: Read> Read for Gunzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let count = member.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            let has_more = skip_padding(member.get_mut())?;
            self.0 =
                self.0.take().filter(|_| has_more).map(|done| GzDecoder::new(done.into_inner()));
        }
        Ok(0)
    }
}

/// Whether anything follows.
fn skip_padding(input: &mut impl BufRead) -> io::Result<bool> {
    let mut skipped = 0;
    while skipped <= MAX_PADDING {
        let arrived = input.fill_buf()?;
        let zeros = arrived.iter().take_while(|&&byte| byte == 0).count();
        if zeros == 0 {
            return Ok(!arrived.is_empty());
        }
        input.consume(zeros);
        skipped += zeros;
    }
    Err(io::Error::other(format!("over {} MiB of zeros follow the gzip data", MAX_PADDING >> 20)))
}
