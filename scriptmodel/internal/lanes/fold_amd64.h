// FOLD leaves in the first lane of X0 the result of an operation on all eight of Y0.
#define FOLD(op) \
	VEXTRACTF128 $1, Y0, X1;    \
	op           X1, X0, X0;    \
	VPSHUFD      $0x4E, X0, X1; \
	op           X1, X0, X0;    \
	VPSHUFD      $0xB1, X0, X1; \
	op           X1, X0, X0
