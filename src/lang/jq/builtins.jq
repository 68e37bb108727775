# What gojq has and jaq lacks, or does otherwise. These come after jaq's definitions, and hide them.

def env: {};
def halt: error;
def halt_error: error;
def halt_error($code): error;

def IN(source): any(source == .; .);
def IN(source; candidates): any(source == candidates; .);
def INDEX(rows; key): reduce rows as $row ({}; .[$row | key | tostring] = $row);
def INDEX(key): INDEX(.[]; key);
def leaf_paths: paths(scalars);
def del(f): delpaths([path(f)] | unique | reverse);

def ltrimstr($part): if isstring and ($part | isstring) then ltrimstr_of_string($part) end;
def rtrimstr($part): if isstring and ($part | isstring) then rtrimstr_of_string($part) end;
def join($separator):
  reduce (.[] | if . == null then "" else tostring end) as $part (null; if . then . + $separator end + $part) // "";
