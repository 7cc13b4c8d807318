# Autolab reads the last line of the output, so make itself must print nothing.
all:
	@mkdir -p .cgrade && tar -xf autograde.tar -C .cgrade
	@sh .cgrade/run.sh
