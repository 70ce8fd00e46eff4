//! Files that hold a map in a format that is not read.

use super::error::Cause;

/// Says what such a file is, and what to do with it.
pub(super) fn foreign_format(text: &str) -> Option<Cause> {
    let head = text.trim_start();
    let head = &head[..head.floor_char_boundary(1 << 14)];
    let has = |word| head.contains(word);
    let is_markup = head.strip_prefix('<').is_some_and(|rest| {
        rest.starts_with(['?', '!'])
            || rest.starts_with(char::is_alphabetic) && (has("</") || has("/>"))
    });
    let is_object = head.strip_prefix('{').is_some_and(|rest| {
        rest.trim_start().starts_with(['"', '\'', '}']) && (has(":") || head.trim_end() == "{}")
    });
    let what = if is_markup && has("<map") && has("tilewidth") || is_object && has("\"tilewidth\"")
    {
        "a Tiled map; export the layer as CSV"
    } else if is_markup && has("<svg") {
        "an SVG drawing; save it as a PNG picture with one pixel to a cell"
    } else if is_markup {
        "XML, which is not read as a maze; save the grid as text or CSV"
    } else if is_object {
        "a JSON object, and neither a maze nor a log; save its array of rows by itself"
    } else {
        return None;
    };
    Some(Cause::Foreign(what))
}
