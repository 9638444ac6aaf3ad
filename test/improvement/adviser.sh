#!/bin/sh
# A model in all its roles. As the editor it always sends the body in the file that $1 names.
sound='{"quote":"","reason":"","fault":false}'
case $(cat) in
*'You are the editor'*) echo "<body>$(cat "$1")</body>" ;;
*'You are a teacher'*) echo 'It overlooks refunds.' ;;
*'You review how'*) echo "{\"layering\":$sound,\"redundancy\":$sound,\"gaps\":$sound,\"consistency\":$sound}" ;;
*) echo '{"quote":"","reason":"","better":"both"}' ;;
esac
