#!/bin/sh
# Puts driftcheck in FOLDER/bin, unless the cache has brought it back.
#
#   install.sh FOLDER
#   install.sh --key     prints what identifies the binary, for the key of a cache
#
# With DRIFTCHECK_URL and DRIFTCHECK_SHA256 it takes that release archive. Otherwise it builds the source around it.
set -eu
source=$(cd "$(dirname "$0")/.." && pwd)

digest() {
  sha256sum | cut -d' ' -f1
}

if [ -n "${DRIFTCHECK_URL:-}" ]; then
  key=${DRIFTCHECK_SHA256:?give the checksum of the archive, from the SHA256SUMS of its release}
else
  key=$(cd "$source" && find Cargo.toml Cargo.lock src checks -type f -exec sha256sum {} + | LC_ALL=C sort | digest)
fi
if [ "$1" = --key ]; then
  echo "$key"
  exit
fi

folder=$1
if [ -x "$folder/bin/driftcheck" ] && [ "$(cat "$folder/key" 2>/dev/null)" = "$key" ]; then
  exit
fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
if [ -n "${DRIFTCHECK_URL:-}" ]; then
  curl --fail --silent --show-error --location --retry 3 --output "$work/release.tar.gz" --url "$DRIFTCHECK_URL"
  found=$(digest <"$work/release.tar.gz")
  if [ "$found" != "$key" ]; then
    echo "the archive has the checksum $found, not $key" >&2
    exit 2
  fi
  mkdir -p "$work/release" "$folder/bin"
  tar -xzf "$work/release.tar.gz" -C "$work/release" --strip-components 1
  mv "$work/release/driftcheck" "$folder/bin/driftcheck"
else
  # Not from the checkout under review, whose .cargo and toolchain file would have a say.
  mkdir -p "$folder"
  folder=$(cd "$folder" && pwd)
  (cd "$source" && cargo install --locked --force --path . --root "$folder" --target-dir "$work/target")
fi
echo "$key" >"$folder/key"
