//! What a shell prints before the lines that a person types.

use crate::text::regex;

/// bash writes `> ` when it wants more of a command, and zsh says why: `for> `, `quote> `.
pub fn continuation(line: &str) -> Option<&str> {
    let prompt = regex!(concat!(
        r"^(?:(?:for|while|until|if|then|else|elif|case|select|function|subsh|cursh|cmdsubst|",
        r"cmdand|cmdor|pipe|[db]?quote|heredoc) ?)*>(?: |$)"
    ));
    prompt.find(line).map(|prompt| prompt.as_str())
}

/// Whether the prompt is `# ` after this command.
pub fn becomes_root(command: &str) -> bool {
    regex!(r"^(?:sudo +(?:-[is]|bash|su(?: +-l?)?)|su(?: +-l?)?(?: +root)?) *$").is_match(command)
}

/// Whether the text after `# ` is a remark, even where it could be root's command.
pub fn is_remark(text: &str) -> bool {
    let unquoted = regex!(r#""[^"]*"|'[^']*'"#).replace_all(text, "");
    let grammar = regex!(concat!(
        r"(?:^| )(?:the|an|this|that|these|it|is|are|was|be|not|no|you|your|will|should|must|may|",
        r"to|on|in|of|as|at|with|from|and|or|then|now|first|only|here)(?: |,|$)"
    ));
    let is_compound =
        regex!(r"^(?:for|if|while|until|case) .*(?:;| in(?: |$))").is_match(&unquoted);
    regex!(r"^(?:[A-Z][a-z]*(?:[ :,]|$)|\s|$)|[a-z][:.]$").is_match(text)
        || (grammar.is_match(&unquoted) && !is_compound)
}
