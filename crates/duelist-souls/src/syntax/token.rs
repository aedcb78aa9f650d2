//! The words and signs of Lua.

macro_rules! tokens {
    (words: $($word:ident $spelling:literal)*; signs: $($sign:ident $mark:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub(super) enum Token { Name, Number(f64), String, Eof, $($word,)* $($sign,)* }

        impl Token {
            /// A keyword, or else a name.
            pub(super) fn word(text: &str) -> Token {
                match text { $($spelling => Token::$word,)* _ => Token::Name }
            }

            /// The longest sign that `rest` starts with, and its length.
            pub(super) fn sign(rest: &[u8]) -> Option<(Token, usize)> {
                $(if rest.starts_with($mark.as_bytes()) {
                    return Some((Token::$sign, $mark.len()));
                })*
                None
            }

            /// As an error names it.
            pub(super) fn describe(self) -> &'static str {
                match self {
                    Token::Name => "a name",
                    Token::Number(_) => "a number",
                    Token::String => "a string",
                    Token::Eof => "the end of the file",
                    $(Token::$word => concat!("`", $spelling, "`"),)*
                    $(Token::$sign => concat!("`", $mark, "`"),)*
                }
            }
        }
    };
}

tokens! {
    words: And "and" Break "break" Do "do" Else "else" Elseif "elseif" End "end" False "false"
        For "for" Function "function" If "if" In "in" Local "local" Nil "nil" Not "not" Or "or"
        Repeat "repeat" Return "return" Then "then" True "true" Until "until" While "while";
    signs: Comma "," Open "(" Close ")" Eq "==" Assign "=" OpenSquare "[" CloseSquare "]" Colon ":"
        Le "<=" Lt "<" Ge ">=" Gt ">" Ne "~=" Minus "-" Plus "+" Star "*" Slash "/" Percent "%"
        Caret "^" Hash "#" OpenCurly "{" CloseCurly "}" Semicolon ";" Dots "..." Concat ".." Dot "."
}
