; The game's constants and structures.

; The art and the screens have one shape: four planes interleaved, so that one blit does them all. The 16 pixels on
; either side are never shown, which saves clipping.
WIDTH		equ	352
MARGIN		equ	16
PLANES		equ	4
COLOURS		equ	1<<PLANES
PLANE_BYTES	equ	WIDTH/8
ROW_BYTES	equ	PLANES*PLANE_BYTES
SKY_ROWS	equ	168
ART_ROWS	equ	236
SCREENS		equ	2

; In beam positions. The lake has no bitmap: it is the sky again, upside down.
TOP_LINE	equ	$2c
LEFT_EDGE	equ	$81
RIGHT_EDGE	equ	$1c1
LINE_END	equ	$e0
FETCH_START	equ	$30
FETCH_STOP	equ	$d0
FETCH_BYTES	equ	(FETCH_STOP-FETCH_START)/4+2
SHORE_LINE	equ	TOP_LINE+SKY_ROWS
PAL_LAKE_ROWS	equ	88
NTSC_LAKE_ROWS	equ	32
SKY_COLOUR	equ	1
LAKE_ROW_BYTES	equ	12		; in the copper list: a wait, the sky's colour and BPLCON1
COPPER_BYTES	equ	4*(128+2*SKY_ROWS)+LAKE_ROW_BYTES*PAL_LAKE_ROWS

; Positions and speeds are in sixteenths of a pixel.
PIXEL		equ	16
TOP_SPEED	equ	36
THRUST		equ	3
CEILING		equ	14
FLOOR		equ	120
SLOWEST		equ	12
THINGS		equ	10
THING_SIZE	equ	16
HIGHEST_THING	equ	24
UNDER_TITLE	equ	92
LOWEST_THING	equ	136
BURST_FRAMES	equ	16
BALLOON_WIDTH	equ	32
BALLOON_ROWS	equ	40
BALLOON_ART	equ	196*ROW_BYTES
BALLOON_SPRITES	equ	4
GRAZE		equ	8
LIVES		equ	3
SAFE_FRAMES	equ	100
MOST_CATCHING_UP equ	4
DIGITS		equ	4
DIGIT_WIDTH	equ	8
HEART_WIDTH	equ	12
SCORE_Y		equ	4
MOST_BLITS	equ	THINGS+2*DIGITS

WAVE_BYTES	equ	32
NOISE_BYTES	equ	2048
CHIME_FRAMES	equ	24
CRASH_FRAMES	equ	48
LOW_PERIOD	equ	168
HIGH_PERIOD	equ	126
NOISE_PERIOD	equ	900

SPRITE_ATTACH	equ	1<<7
SPRITES_IN_FRONT equ	$24
BLIT_COPY	equ	$09f0		; D = A
BLIT_COOKIE_CUT	equ	$0fca		; D = B where A is set, else C

		rsreset
thing_kind	rs.l	1		; its picture
thing_x		rs.w	1
thing_speed	rs.w	1
thing_level	rs.w	1		; in whole pixels
thing_y		rs.w	1		; likewise
thing_age	rs.w	1
THING_BYTES	rs.b	0

; What has been drawn on a screen, and is to be wiped from it.
		rsreset
layer_used	rs.w	1		; bytes of layer_blits
layer_blits	rs.w	3*MOST_BLITS	; modulo, offset, BLTSIZE
LAYER_BYTES	rs.b	0

; One is shown while the other is drawn. A sprite has two images, each after its control words, and ends with zeros.
IMAGE_BYTES	equ	4+4*BALLOON_ROWS
SPRITE_BYTES	equ	2*IMAGE_BYTES+4
		rsreset
screen_lake	rs.l	1		; its first row in the copper list
screen_things	rs.b	LAYER_BYTES
screen_captions	rs.b	LAYER_BYTES
screen_sprites	rs.b	BALLOON_SPRITES*SPRITE_BYTES
screen_copper	rs.b	COPPER_BYTES
screen_bitmap	rs.b	SKY_ROWS*ROW_BYTES
SCREEN_BYTES	rs.b	0

		rsreset
balloon_x	rs.w	2		; the position, then the speed
balloon_y	rs.w	2
input		rs.w	1
clock		rs.w	1
seed		rs.w	1
score		rs.w	1
best		rs.w	1
lives		rs.w	1
safe_frames	rs.w	1
chime_frames	rs.w	1
crash_frames	rs.w	1
stale_captions	rs.w	1		; how many screens have yet to show a change
lake_rows	rs.w	1
noise_at	rs.w	1
noise_value	rs.w	1
palette		rs.w	COLOURS
things		rs.b	THINGS*THING_BYTES
GAME_BYTES	rs.b	0
