# The web site: the gallery, the playground and the manual.

.PHONY: site setup-node

setup-node: web/node_modules/.package-lock.json

web/node_modules/.package-lock.json: web/package-lock.json
	@tools/need-packages.sh npm
	@cd web && npm ci --silent --ignore-scripts

site: web ## build the playground and the manual, in build/site
	@node $(BUILD)/ports/web/site-builder.mjs site $(BUILD)/ports/web $(BUILD)/site
