//! Numbers and names as every result and error writes them.

use duelist_core::visible;
use duelist_lab::Entrant;

/// A number with its thousands marked: `1,234,567`.
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// A number and its noun: `1 fight`, `2,000 fights`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// A fighter's name with its settings: `knight (health=200)`.
pub fn billed(name: &str, entrant: Option<&Entrant>) -> String {
    let settings = entrant.into_iter().flat_map(|entrant| &entrant.settings);
    let settings = settings.filter(|(key, _)| key != "name");
    let settings: Vec<_> = settings.map(|(key, value)| format!("{key}={value}")).collect();
    if settings.is_empty() { name.into() } else { format!("{name} ({})", settings.join(", ")) }
}

/// Text as one word of a command that can be pasted into a POSIX shell.
pub fn shell_word(text: &str) -> String {
    let safe =
        |c: char| c.is_alphanumeric() || "_-./=,:%+".contains(c) || cfg!(windows) && c == '\\';
    match visible(text) {
        text if !text.is_empty() && text.chars().all(safe) => text,
        text => format!("'{}'", text.replace('\'', r"'\''")),
    }
}

/// Reads `40%` as 0.4. A bare number is refused, since 0.5 could mean half of a percent or half of
/// everything.
pub fn parse_percent(text: &str) -> Option<f64> {
    let percent = text.trim().strip_suffix('%')?.trim().replace(',', ".");
    percent.parse().ok().map(|percent: f64| percent / 100.0)
}
