# The notebook layer in real JupyterLab, under Chromium.

BROWSER_TEST := go -C tools/browsertest test -count=1

.PHONY: browser-test browser-bench screenshots

browser-test: lab-install ## Move sliders and interrupt a fit in JupyterLab (needs Chromium)
	$(BROWSER_TEST)

browser-bench: lab-install ## Time a slider's move and a stored fit against an empty cell
	$(BROWSER_TEST) -run='^$$' -bench=. -benchtime=9x

screenshots: lab-install ## Photograph the notebooks into .lab/screenshots, and renew docs/images/sliders.png
	$(BROWSER_TEST) -shots="$(CURDIR)/$(LAB)/screenshots"
	cp $(LAB)/screenshots/sliders.png docs/images/
