//! Fitting lines into a number of characters, fairly, and keeping count of what was cut.

pub(crate) fn length(text: &str) -> usize {
    text.chars().count()
}

/// Cuts between list items or words, so that half a name never passes for another one.
pub(crate) fn clip(text: &str, room: usize) -> String {
    if length(text) <= room {
        return text.into();
    }
    let head = &text[..text.char_indices().nth(room.saturating_sub(1)).map_or(0, |(at, _)| at)];
    let near_end = |at: &usize| head.len() - at < 40 && *at > head.len() / 2;
    let cut = head.rfind(", ").filter(near_end).or(head.rfind(' ').filter(near_end)).unwrap_or(head.len());
    format!("{}…", &head[..cut])
}

/// Stands where part of a text is left out.
const GAP: &str = "> […]\n";

/// A heading and its lines, most important first.
pub(crate) struct Section {
    title: String,
    /// Said to the model under the heading. Never text from the game.
    lead: &'static str,
    lines: Vec<(String, usize)>,
    /// No line is cut shorter than this; the last lines are left out instead.
    floor: usize,
    /// Whether the first lines are the newest, and should be read last.
    newest_first: bool,
    /// Where each line stands in the text that it is a piece of. Empty when the lines are not such pieces.
    places: Vec<usize>,
}

pub(crate) struct Fitted {
    pub text: String,
    /// What was left out, for the closing note.
    pub omission: Option<String>,
}

impl Section {
    /// Each item becomes one `- ` line, so that no text in it can pose as a heading or an instruction.
    pub fn new(title: impl Into<String>, floor: usize, items: impl IntoIterator<Item = String>) -> Self {
        let line = |item: String| item.split_whitespace().fold(String::from("-"), |line, word| line + " " + word);
        Self::of_lines(title.into(), floor, items.into_iter().map(line))
    }

    /// Prose that keeps its own lines, each behind `> `.
    pub fn quoting(title: &str, floor: usize, passages: impl IntoIterator<Item = String>) -> Self {
        let quote = |passage: String| {
            let lines = passage.lines().filter(|line| !line.trim().is_empty());
            lines.map(|line| format!("> {line}")).collect::<Vec<_>>().join("\n")
        };
        Self::of_lines(title.into(), floor, passages.into_iter().map(quote).filter(|it| !it.is_empty()))
    }

    /// Short pieces of one text, each with its place in it. Those that fit are shown whole, in the text's order.
    pub fn excerpts(title: &str, pieces: Vec<(usize, String)>) -> Self {
        let (places, pieces): (Vec<_>, Vec<_>) = pieces.into_iter().unzip();
        let mut section = Self { places, ..Self::quoting(title, usize::MAX, pieces) };
        section.lines.iter_mut().for_each(|(_, room)| *room += length(GAP));
        section
    }

    fn of_lines(title: String, floor: usize, lines: impl Iterator<Item = String>) -> Self {
        let lines = lines.map(|line| (length(&line), line)).map(|(length, line)| (line, length)).collect();
        Self { title, lead: "", lines, floor, newest_first: false, places: Vec::new() }
    }

    pub fn lead(self, lead: &'static str) -> Self {
        Self { lead, ..self }
    }

    pub fn newest_first(self) -> Self {
        Self { newest_first: true, ..self }
    }

    /// The room that it takes whole.
    pub fn need(&self) -> usize {
        self.need_at(usize::MAX)
    }

    /// The least room that still shows every line.
    pub fn least(&self) -> usize {
        self.need_at(self.floor)
    }

    fn need_at(&self, cap: usize) -> usize {
        if self.lines.is_empty() { 0 } else { length(&self.heading()) + cost(&self.lines, cap) }
    }

    fn heading(&self) -> String {
        format!("\n## {}\n{}{}", self.title, self.lead, if self.lead.is_empty() { "" } else { "\n" })
    }

    /// Never longer than `room`.
    pub fn fit(&self, room: usize) -> Fitted {
        let heading = self.heading();
        let room = room.saturating_sub(length(&heading));
        let mut used = 0;
        let kept = self.lines.iter().take_while(|(_, length)| {
            used += self.floor.min(*length) + 1;
            used <= room
        });
        let kept = &self.lines[..kept.count()];

        // The longest that any line may be: short lines stay whole, and long ones share what is left.
        let (mut cap, mut too_long) = (self.floor.min(room), room + 1);
        while too_long > cap + 1 {
            let middle = cap.midpoint(too_long);
            *(if cost(kept, middle) <= room { &mut cap } else { &mut too_long }) = middle;
        }
        let mut lines: Vec<String> = kept.iter().map(|(line, _)| clip(line, cap) + "\n").collect();
        if !self.places.is_empty() {
            let mut placed: Vec<_> = self.places.iter().copied().zip(lines).collect();
            placed.sort();
            let next = placed.iter().skip(1).map(|(place, _)| *place).chain([self.places.len()]);
            let marked = placed.iter().zip(next);
            lines =
                marked.map(|((place, line), next)| line.clone() + if next > place + 1 { GAP } else { "" }).collect();
        }
        if self.newest_first {
            lines.reverse();
        }
        let name = self.title.split([':', '(']).next().unwrap_or_default().trim();
        let omission = match self.lines.len() - kept.len() {
            0 if kept.iter().all(|(_, length)| *length <= cap) => None,
            0 => Some(format!("{name} (shortened)")),
            missing => Some(format!("{name} ({missing} of {})", self.lines.len())),
        };
        Fitted { text: if lines.is_empty() { String::new() } else { heading + &lines.concat() }, omission }
    }
}

fn cost(lines: &[(String, usize)], cap: usize) -> usize {
    lines.iter().map(|(_, length)| cap.min(*length) + 1).sum()
}

/// Shares `room` by weight among claims of `(need, weight)`. What one does not need goes to the others.
pub(super) fn share(mut room: usize, claims: &[(usize, usize)]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..claims.len()).collect();
    order.sort_by_key(|&index| claims[index].0 / claims[index].1);
    let mut weights: usize = claims.iter().map(|(_, weight)| weight).sum();
    let mut shares = vec![0; claims.len()];
    for index in order {
        let (need, weight) = claims[index];
        shares[index] = need.min(room * weight / weights);
        room -= shares[index];
        weights -= weight;
    }
    shares
}
