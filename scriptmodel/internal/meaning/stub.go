package meaning

type Encoder struct{}

func Builtin() *Encoder                           { return &Encoder{} }
func Open(string) (*Encoder, error)               { return &Encoder{}, nil }
func (*Encoder) Checksum() string                 { return "" }
func (*Encoder) Encode([]string, int) [][]float32 { return nil }
