# Reads `go test -v` and prints what `go test` would, plus each skipped test with its reason.
/^=== (RUN|CONT|NAME|PAUSE) / { test = $3; next }

/^ *--- (PASS|SKIP|FAIL): / {
  if ($2 != "PASS:") printf "%s\n%s", $0, output[$3]
  delete output[$3]
  test = ""
  next
}

/^PASS$|\[no test files\]$/ { next }

/^    / && test != "" { output[test] = output[test] $0 "\n"; next }

# A panic or a timeout ends a package before its tests report, so show what they had said.
/^FAIL\t/ {
  for (name in output) {
    printf "--- UNFINISHED: %s\n%s", name, output[name]
    delete output[name]
  }
}

{ print; fflush() }
