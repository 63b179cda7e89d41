# The shell reads this from its input, which then stays open until the caller hangs up. At that
# moment the watcher ends the process group. sshd's own way, a signal, is ignored by older versions.
{
  exec 3<&0
  (trap '' TERM; read -r _ <&3; kill -TERM 0; sleep 2; kill -KILL 0) >/dev/null 2>&1 &
  _watcher=$!
  (eval @SCRIPT@) </dev/null 3<&-
  _status=$?
  { kill -KILL "$_watcher"; wait "$_watcher"; } 2>/dev/null
  exit "$_status"
}
