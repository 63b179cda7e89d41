sh -c 'command -v bash >/dev/null && exec bash -s; exec sh -s'
