# The pictures of the README and the manual. `make screenshots` renews that of the sliders.

.PHONY: pictures

pictures: build tools/formats/node_modules/.installed ## Renew the figures and the report in docs/images (needs Node.js and Chromium)
	go run ./scriptmodel/plots/internal/picture docs/images
	bin/scriptmodel fit --example coffee --out $(LAB)/pictures >/dev/null
	node tools/formats/picture.mjs $(LAB)/pictures/report.html docs/images/report.png
