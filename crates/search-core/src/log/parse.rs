//! From the bytes of whole lines to a batch, or to the reason that a line is at fault.

use jiter::{JiterErrorType, JsonErrorType};

use super::line::{Failure, read_line};
use super::{Batch, Cause, Kind, ReadError, Record, opening};

/// Parses lines numbered from `first_line`, up to the first that is at fault.
pub(super) fn parse(bytes: &[u8], first_line: u32) -> (Batch, Option<ReadError>) {
    // Bytes that end in the middle of a character are only a log that was cut short.
    let (text, undecodable) = match str::from_utf8(bytes) {
        Ok(text) => (text, None),
        Err(error) => (bytes.utf8_chunks().next().map_or("", |c| c.valid()), error.error_len()),
    };
    let mut batch = Batch::default();
    batch.records.reserve((text.len() / 36).min(1 << 14));
    let (mut start, mut popped) = (0, None::<(&str, Record)>);
    for (number, end) in
        (first_line..).zip(memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]))
    {
        if undecodable.is_some() && end == text.len() {
            return (batch, Some(Cause::NotText.at(number)));
        }
        let line = text[start..end].trim_ascii_end();
        start = end + 1;
        if line.is_empty() {
            continue;
        }
        let (kind, rest) =
            opening::kind(line).map_or((None, line), |(kind, rest)| (Some(kind), rest));
        // A third of most logs is an explore that repeats the pop before it, to the letter.
        if let Some((_, pop)) =
            popped.take().filter(|(text, _)| kind == Some(Kind::Explore) && *text == rest)
        {
            batch.records.push(Record { line: number, kind: Kind::Explore, ..pop });
            continue;
        }
        let mut begun = kind.map(|kind| Record::new(number, kind));
        let unread = begun.as_mut().map_or(rest, |record| opening::cells(rest, record));
        match read_line(begun, unread, number, &mut batch) {
            Ok(()) if kind == Some(Kind::Pop) => {
                popped =
                    batch.records.last().filter(|pop| pop.detail.is_none()).map(|&pop| (rest, pop));
            }
            Ok(()) => {}
            Err(failure) if ends_early(&failure, line) && text[end..].trim_ascii().is_empty() => {
                batch.cut_at = Some(number);
            }
            Err(failure) => return (batch, Some(explain(*failure, line, unread, number))),
        }
    }
    (batch, None)
}

fn ends_early(failure: &Failure, line: &str) -> bool {
    use JsonErrorType::*;
    let Failure::Json(error) = failure else { return false };
    line.trim_ascii_start().starts_with('{')
        && matches!(
            error.error_type,
            JiterErrorType::JsonError(
                EofWhileParsingList
                    | EofWhileParsingObject
                    | EofWhileParsingString
                    | EofWhileParsingValue
            )
        )
}

/// `parsed` is the end of the line, from which the failure's offset counts.
#[cold]
fn explain(failure: Failure, line: &str, parsed: &str, number: u32) -> ReadError {
    let (offset, cause) = match failure {
        Failure::Whole(cause) => return cause.at(number),
        Failure::Value(offset, cause) => (offset, cause),
        Failure::Json(error) => {
            let rest = &parsed[parsed.floor_char_boundary(error.index)..];
            let is_object = line.trim_ascii_start().starts_with('{');
            let cause = match error.error_type {
                _ if rest.starts_with(['\'', '(']) || line.starts_with("['") => Cause::Python,
                _ if is_object && (rest.starts_with("Inf") || rest.starts_with("NaN")) => {
                    Cause::NotFinite
                }
                JiterErrorType::JsonError(why) if is_object => Cause::NotJson(why.to_string()),
                _ => Cause::NotJson("it does not begin with {".into()),
            };
            (error.index, cause)
        }
    };
    let column =
        line[..line.floor_char_boundary(line.len() - parsed.len() + offset)].chars().count() + 1;
    ReadError { line: number, column: Some(column), cause }
}
