package plots

import (
	"image/color"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
)

const (
	headLength vg.Length = 5.5
	// An arrow's line grows from thinnest to thickest with the write-ups that take it.
	thinnest, thickest vg.Length = 0.6, 2

	loopHue, branchHue = 2, 3
)

func (f *Figure) arrowColor(kind script.Kind) color.Color {
	switch kind {
	case script.EitherOrder:
		return f.shade(exceptionHue, 1)
	case script.OneOrTheOther:
		return f.shade(branchHue, 1.25)
	case script.Again:
		return f.shade(loopHue, 1.1)
	}
	return muted
}

// arrow draws a wire's line and ends. Besides its colour, a loop has dashes and
// a branch starts at a diamond.
func (f *Figure) arrow(p *pen, w wire, width vg.Length, line vg.Path, upper, lower end) {
	style := solid(f.arrowColor(w.Kind), width)
	if w.Kind == script.Again {
		style.Dashes = []vg.Length{4, 2}
	}
	p.stroke(style, line)
	var tips vg.Path
	for i, e := range []end{upper, lower} {
		if []bool{w.up, w.down}[i] {
			tips = append(tips, e.polygon(p, 0.3, 0, headLength+0.5, 2.3+width/2, headLength+0.5, -2.3-width/2)...)
		} else if w.Kind == script.OneOrTheOther {
			tips = append(tips, e.polygon(p, -3.5, 0, 0, 3.5, 3.5, 0, 0, -3.5)...)
		}
	}
	p.fill(style.Color, tips)
}

// polygon takes each corner as its distance from the card and then from the wire.
func (e end) polygon(p *pen, corners ...vg.Length) vg.Path {
	var xy []vg.Length
	for corner := range slices.Chunk(corners, 2) {
		xy = append(xy, e.x-e.dx*corner[0]+e.dy*corner[1], e.y-e.dy*corner[0]-e.dx*corner[1])
	}
	path := p.polyline(xy...)
	path.Close()
	return path
}

func (f *Figure) explainArrows(arrows []script.Arrow) {
	for _, kind := range []script.Kind{script.Then, script.EitherOrder, script.OneOrTheOther, script.Again} {
		if !slices.ContainsFunc(arrows, func(a script.Arrow) bool { return a.Kind == kind }) {
			continue
		}
		w := wire{Arrow: script.Arrow{Kind: kind}, up: kind == script.EitherOrder, down: true}
		from, to := end{2, 0, -1, 0}, end{sampleWidth + 4, 0, 1, 0}
		f.key = append(f.key, keyEntry{string(kind), func(p *pen) {
			f.arrow(p, w, 1.2, p.polyline(from.short(w.up).x, 0, to.short(true).x, 0), from, to)
		}, to.x})
	}
}

// A tag is a wire's share, to be set on its line at one of the spots.
type tag struct {
	wire
	ends  [2]end
	spots []vg.Point
}

const tagWidth, tagHeight vg.Length = 22, 9

// tagSpots lists where a wire's tag may stand, the nearest to its start first.
func (l layers) tagSpots(w wire, upper, lower end) (spots []vg.Point) {
	if w.short() {
		from, to := upper.short(w.up), lower.short(w.down)
		for _, t := range []vg.Length{0.5, 0.35, 0.65, 0.22, 0.78} {
			across, down := swerving(t)
			spots = append(spots, vg.Point{X: from.x + across*(to.x-from.x), Y: from.y + down*(to.y-from.y)})
		}
		return spots
	}
	top, bottom := upper.y+tagHeight+3, lower.y-tagHeight-3
	if upper.dx == 0 {
		top = l[w.upper.layer+1][0].top + tagHeight/2
	}
	if lower.dx == 0 {
		bottom = l[w.lower.layer-1][0].bottom() - tagHeight/2
	}
	for y := top; y <= bottom && !w.tight; y += tagHeight / 2 {
		spots = append(spots, vg.Point{X: w.lane, Y: y})
	}
	if !w.down {
		slices.Reverse(spots)
	}
	return spots
}

// crosses reports whether a wire runs sideways through a tag at this spot.
func (t tag) crosses(at vg.Point) bool {
	return slices.ContainsFunc(t.ends[:], func(e end) bool {
		return e.dx != 0 && abs(at.Y-e.y) < tagHeight/2+1 && (at.X-e.x)*(at.X-t.lane) < 0
	})
}

// placeTags gives each the first of its spots that is free, if any is. A wire with
// two heads has the share that goes down.
func placeTags(p *pen, tags []tag) {
	var taken []vg.Point
	for _, t := range tags {
		free := slices.IndexFunc(t.spots, func(at vg.Point) bool {
			covers := func(other vg.Point) bool { return abs(at.X-other.X) < tagWidth && abs(at.Y-other.Y) < tagHeight }
			return !slices.ContainsFunc(taken, covers) && !slices.ContainsFunc(tags, func(other tag) bool { return other.crosses(at) })
		})
		if free < 0 {
			continue
		}
		at, share := t.spots[free], table.Percent(t.Share)
		width := tinyText.width(share) + 1
		p.fill(white, p.box(at.X-width/2, at.Y-tagHeight/2, width, tagHeight))
		p.text(tinyText.centred().in(ink), at.X, at.Y, share)
		taken = append(taken, at)
	}
}
