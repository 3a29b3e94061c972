# The notebook layer in real JupyterLab, under Chromium.

BROWSER_TEST := go -C tools/browsertest test -count=1 -timeout=30m

JS_TOOLS := tools/js/node_modules/.installed

.PHONY: js-lint browser-test browser-bench screenshots

js-lint: $(JS_TOOLS) ## Lint and type-check the JavaScript (needs Node.js)
	git ls-files -z '*.js' | xargs -0 tools/js/node_modules/.bin/eslint --config tools/js/eslint.config.mjs
	tools/js/node_modules/.bin/tsc --project tools/js

$(JS_TOOLS): tools/js/package.json
	cd tools/js && npm install --no-package-lock --no-audit --no-fund
	touch $@

browser-test: lab-install ## Try the panels in JupyterLab, and notebook 05 on other files (needs Chromium)
	$(BROWSER_TEST)

browser-bench: lab-install encoder ## Time a slider's move and a stored fit against an empty cell
	$(BROWSER_TEST) -run='^$$' -bench=. -benchtime=9x

screenshots: lab-install ## Photograph the notebooks into .lab/screenshots, and renew those in docs/images
	$(BROWSER_TEST) -shots="$(CURDIR)/$(LAB)/screenshots"
	cp $(LAB)/screenshots/sliders.png $(LAB)/screenshots/review.png docs/images/
