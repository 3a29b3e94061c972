package plots

// An Option adjusts [Bars], [Curves] or [HeatMap].
type Option func(*options)

type options struct {
	by, spread     string
	low, high      string
	logX, unjoined bool
}

// By gives each value of a column its own bar or curve, in its own colour.
func By(column string) Option { return func(o *options) { o.by = column } }

// Spread names a column, such as a standard deviation, to show on either side
// of each value. Without it, rows that fall on one mark show their own
// standard deviation.
func Spread(column string) Option { return func(o *options) { o.spread = column } }

// Interval names the two columns that hold the ends of each value's whisker, for
// [Bars] and [Curves]. Unlike a [Spread], it need not be symmetric.
func Interval(low, high string) Option { return func(o *options) { o.low, o.high = low, high } }

// LogX gives [Curves] a logarithmic x axis.
func LogX() Option { return func(o *options) { o.logX = true } }

// Unjoined leaves out the lines of [Curves], for points that form no sequence.
func Unjoined() Option { return func(o *options) { o.unjoined = true } }
