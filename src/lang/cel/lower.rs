//! From the parser's tree to one that is quick to evaluate: names resolved, and each macro one loop.

use cel::common::ast::{CallExpr, ComprehensionExpr, EntryExpr, Expr, IdedExpr, LiteralValue, operators};
use cel::parser::PrattParser;

use super::Stop;
use super::functions::{self, Function};

/// The server's limits on an expression.
const LONGEST: usize = 100_000;
const DEEPEST: u16 = 250;
/// The parser's tree is dropped by recursion, and a chain of operators is as deep as it is long.
const MOST_NODES: usize = 20_000;

const TYPES: [&str; 14] = [
    "bool",
    "bytes",
    "double",
    "google.protobuf.Duration",
    "google.protobuf.Timestamp",
    "int",
    "list",
    "map",
    "net.CIDR",
    "net.IP",
    "null_type",
    "string",
    "type",
    "uint",
];

pub enum Node {
    Literal(LiteralValue),
    Type(&'static str),
    Variable(String),
    /// A loop's variable, by its place among those in scope.
    Local(usize),
    Select(Box<Node>, String, Access),
    Index(Box<[Node; 2]>, Access),
    /// `||` with `true`, and `&&` with `false`: the value that decides it.
    Logic(Box<[Node; 2]>, bool),
    Conditional(Box<[Node; 3]>),
    /// `or`, and with `true` `orValue`. Neither evaluates what it does not need.
    Fallback(Box<[Node; 2]>, bool),
    /// A receiver is the first argument.
    Call(Function, Vec<Node>),
    /// Each item with whether it is optional.
    List(Vec<(Node, bool)>),
    Map(Vec<(Node, Node, bool)>),
    Loop(Box<Loop>),
    /// What we lack, and what it is given.
    Lacking(String, Vec<Node>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Plain,
    /// `a.?b` and `a[?b]`
    Optional,
    /// `has(a.b)`
    Test,
}

pub struct Loop {
    pub kind: LoopKind,
    pub range: Node,
    /// It has two variables: the index or key, and then the value.
    pub binds_key: bool,
    pub filter: Option<Node>,
    pub body: Node,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LoopKind {
    All,
    Exists,
    ExistsOne,
    ToList,
    ToMap,
    ToEntries,
    SortBy,
    OptMap,
    OptFlatMap,
}

impl Loop {
    pub fn is_over_items(&self) -> bool {
        !matches!(self.kind, LoopKind::OptMap | LoopKind::OptFlatMap)
    }
}

impl Node {
    pub fn children(&self) -> Vec<&Self> {
        match self {
            Self::Literal(_) | Self::Type(_) | Self::Variable(_) | Self::Local(_) => Vec::new(),
            Self::Select(operand, ..) => vec![operand],
            Self::Index(parts, _) | Self::Logic(parts, _) | Self::Fallback(parts, _) => parts.iter().collect(),
            Self::Conditional(parts) => parts.iter().collect(),
            Self::Call(_, parts) | Self::Lacking(_, parts) => parts.iter().collect(),
            Self::List(items) => items.iter().map(|(item, _)| item).collect(),
            Self::Map(entries) => entries.iter().flat_map(|(key, value, _)| [key, value]).collect(),
            Self::Loop(each) => [&each.range, &each.body].into_iter().chain(&each.filter).collect(),
        }
    }

    pub fn uses(&self, variable: &str) -> bool {
        matches!(self, Self::Variable(name) if name == variable) || self.children().iter().any(|it| it.uses(variable))
    }
}

pub fn compile(source: &str) -> Result<Node, Stop> {
    let too_large = || Stop::Limit("it is too long, or nests too deep, to be read".to_owned());
    if source.chars().count() > LONGEST {
        return Err(too_large());
    }
    let parser = PrattParser::new().enable_optional_syntax(true).enable_ident_escape_syntax(true);
    let parsed = parser.max_recursion_depth(DEEPEST).max_expression_node_count(MOST_NODES).parse(source);
    let tree = parsed.map_err(|failure| match failure.errors.first() {
        Some(first) if !first.msg.contains("exceeded") => {
            Stop::Error(format!("{}:{}: {}", first.pos.0, first.pos.1, first.msg.escape_debug().collect::<String>()))
        }
        _ => too_large(),
    })?;
    Lowering { locals: Vec::new(), depth: 0 }.node(&tree).ok_or_else(too_large)
}

struct Lowering<'t> {
    locals: Vec<&'t str>,
    depth: u16,
}

/// Each method gives `None` for a tree that is too deep.
impl<'t> Lowering<'t> {
    fn node(&mut self, tree: &'t IdedExpr) -> Option<Node> {
        self.depth = Some(self.depth + 1).filter(|depth| *depth <= 2 * DEEPEST)?;
        let node = self.by_kind(tree)?;
        self.depth -= 1;
        Some(node)
    }

    fn by_kind(&mut self, tree: &'t IdedExpr) -> Option<Node> {
        if let Some(name) = self.dotted_name(tree).and_then(|name| TYPES.into_iter().find(|ty| *ty == name)) {
            return Some(Node::Type(name));
        }
        Some(match &tree.expr {
            Expr::Literal(literal) => Node::Literal(literal.clone()),
            Expr::Ident(name) => match self.locals.iter().rposition(|local| local == name) {
                Some(slot) => Node::Local(slot),
                None => Node::Variable(name.trim_start_matches('.').to_owned()),
            },
            Expr::Select(select) => {
                let access = if select.test { Access::Test } else { Access::Plain };
                Node::Select(self.node(&select.operand)?.into(), select.field.clone(), access)
            }
            Expr::Call(call) => self.call(call)?,
            Expr::Comprehension(expanded) => self.expanded_macro(expanded)?,
            Expr::List(list) => {
                let item = |(index, item)| Some((self.node(item)?, list.optional_indices.contains(&index)));
                Node::List(list.elements.iter().enumerate().map(item).collect::<Option<_>>()?)
            }
            Expr::Map(map) => {
                let entries = map.entries.iter().map(|entry| match &entry.expr {
                    EntryExpr::MapEntry(it) => Some((self.node(&it.key)?, self.node(&it.value)?, it.optional)),
                    EntryExpr::StructField(_) => None,
                });
                Node::Map(entries.collect::<Option<_>>()?)
            }
            Expr::Struct(_) | Expr::Unspecified => Node::Lacking("a message literal".to_owned(), Vec::new()),
        })
    }

    /// `a.b.c`, where `a` is no loop's variable. No name of a type or a library has more parts.
    fn dotted_name(&self, mut tree: &IdedExpr) -> Option<String> {
        let mut name = String::new();
        for _ in 0..3 {
            match &tree.expr {
                Expr::Ident(first) if !self.locals.contains(&first.as_str()) => return Some(format!("{first}{name}")),
                Expr::Select(select) if !select.test => {
                    (name, tree) = (format!(".{}{name}", select.field), &select.operand);
                }
                _ => break,
            }
        }
        None
    }

    fn all<const N: usize>(&mut self, trees: [&'t IdedExpr; N]) -> Option<Box<[Node; N]>> {
        trees.into_iter().map(|tree| self.node(tree)).collect::<Option<Vec<_>>>()?.try_into().ok()
    }

    fn call(&mut self, call: &'t CallExpr) -> Option<Node> {
        let library = call.target.as_deref().and_then(|target| self.dotted_name(target));
        let qualified = library.and_then(|library| functions::find(&format!("{library}.{}", call.func_name)));
        let target = call.target.as_deref().filter(|_| qualified.is_none());
        let arguments: Vec<_> = target.into_iter().chain(&call.args).collect();
        Some(match (call.func_name.as_str(), arguments.as_slice()) {
            (operators::LOGICAL_OR, [a, b]) => Node::Logic(self.all([a, b])?, true),
            (operators::LOGICAL_AND, [a, b]) => Node::Logic(self.all([a, b])?, false),
            (operators::CONDITIONAL, [test, a, b]) => Node::Conditional(self.all([test, a, b])?),
            (operators::INDEX, [a, b]) => Node::Index(self.all([a, b])?, Access::Plain),
            (operators::OPT_INDEX | operators::OPT_SELECT, [a, b]) => Node::Index(self.all([a, b])?, Access::Optional),
            ("or", [a, b]) => Node::Fallback(self.all([a, b])?, false),
            ("orValue", [a, b]) => Node::Fallback(self.all([a, b])?, true),
            (name, _) if let Some(parts) = LoopParts::of_call(name, &arguments) => self.each(parts)?,
            (name, _) => {
                let nodes = arguments.iter().map(|tree| self.node(tree)).collect::<Option<_>>()?;
                match qualified.or_else(|| functions::find(name)) {
                    Some(function) => Node::Call(function, nodes),
                    None => Node::Lacking(format!("the function {name}"), nodes),
                }
            }
        })
    }

    /// The parser writes the standard macros out as folds, whose `@result + [item]` would copy the list at every step.
    fn expanded_macro(&mut self, fold: &'t ComprehensionExpr) -> Option<Node> {
        let argument = |tree: &'t IdedExpr, index: usize| match &tree.expr {
            Expr::Call(call) => call.args.get(index),
            _ => None,
        };
        let step = &fold.loop_step;
        let (kind, filter, body) = match &fold.accu_init.expr {
            Expr::Literal(LiteralValue::Boolean(start)) => {
                (if **start { LoopKind::All } else { LoopKind::Exists }, None, argument(step, 1)?)
            }
            Expr::Literal(_) => (LoopKind::ExistsOne, None, argument(step, 0)?),
            _ => {
                let filter = argument(step, 2).and(argument(step, 0));
                let append = if filter.is_some() { argument(step, 1)? } else { step };
                let Expr::List(added) = &argument(append, 1)?.expr else { return None };
                (LoopKind::ToList, filter, added.elements.first()?)
            }
        };
        self.each(LoopParts { kind, range: &fold.iter_range, names: vec![&fold.iter_var], filter, body })
    }

    fn each(&mut self, LoopParts { kind, range, names, filter, body }: LoopParts<'t>) -> Option<Node> {
        let (range, outer) = (self.node(range)?, self.locals.len());
        self.locals.extend(&names);
        let filter = match filter {
            Some(filter) => Some(self.node(filter)?),
            None => None,
        };
        let body = self.node(body)?;
        self.locals.truncate(outer);
        Some(Node::Loop(Loop { kind, range, binds_key: names.len() == 2, filter, body }.into()))
    }
}

struct LoopParts<'t> {
    kind: LoopKind,
    range: &'t IdedExpr,
    names: Vec<&'t str>,
    filter: Option<&'t IdedExpr>,
    body: &'t IdedExpr,
}

impl<'t> LoopParts<'t> {
    /// The macros of libraries, which the parser leaves as calls.
    fn of_call(name: &str, arguments: &[&'t IdedExpr]) -> Option<Self> {
        let (kind, variables) = match (name, arguments.len()) {
            ("all", 4) => (LoopKind::All, 2),
            ("exists", 4) => (LoopKind::Exists, 2),
            ("existsOne" | "exists_one", 4) => (LoopKind::ExistsOne, 2),
            ("transformList", 4 | 5) => (LoopKind::ToList, 2),
            ("transformMap", 4 | 5) => (LoopKind::ToMap, 2),
            ("transformMapEntry", 4 | 5) => (LoopKind::ToEntries, 2),
            ("sortBy", 3) => (LoopKind::SortBy, 1),
            ("optMap", 3) => (LoopKind::OptMap, 1),
            ("optFlatMap", 3) => (LoopKind::OptFlatMap, 1),
            _ => return None,
        };
        let name = |tree: &&'t IdedExpr| match &tree.expr {
            Expr::Ident(name) => Some(name.as_str()),
            _ => None,
        };
        let names = arguments[1..=variables].iter().map(name).collect::<Option<_>>()?;
        let filter = (arguments.len() == 5).then(|| arguments[3]);
        Some(Self { kind, range: arguments[0], names, filter, body: arguments.last()? })
    }
}
