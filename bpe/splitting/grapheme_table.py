"""Grapheme cluster classes of Unicode 17. Written by tools/generate_tables.py.

Derived from the Unicode Character Database, © Unicode, Inc., under the Unicode License v3.
"""

# Each entry is a class and the first code point (hex) of a run, up to the next entry.
RUNS = """
c0 na cb rd ce o20 c7f oa0 Pa9 oaa cad Pae oaf x300 o370 x483 o48a x591 o5be x5bf o5c0 x5c1 o5c3
x5c4 o5c6 x5c7 o5c8 p600 o606 x610 o61b c61c o61d x64b o660 x670 o671 x6d6 p6dd o6de x6df o6e5 x6e7
o6e9 x6ea o6ee p70f o710 x711 o712 x730 o74b x7a6 o7b1 x7eb o7f4 x7fd o7fe x816 o81a x81b o824 x825
o828 x829 o82e x859 o85c p890 o892 x897 o8a0 x8ca p8e2 x8e3 s903 o904 C915 x93a s93b x93c o93d s93e
x941 s949 l94d s94e o950 x951 C958 o960 x962 o964 C978 o980 x981 s982 o984 C995 o9a9 C9aa o9b1 C9b2
o9b3 C9b6 o9ba x9bc o9bd x9be s9bf x9c1 o9c5 s9c7 o9c9 s9cb l9cd o9ce x9d7 o9d8 C9dc o9de C9df o9e0
x9e2 o9e4 C9f0 o9f2 x9fe o9ff xa01 sa03 oa04 xa3c oa3d sa3e xa41 oa43 xa47 oa49 xa4b oa4e xa51 oa52
xa70 oa72 xa75 oa76 xa81 sa83 oa84 Ca95 oaa9 Caaa oab1 Cab2 oab4 Cab5 oaba xabc oabd sabe xac1 oac6
xac7 sac9 oaca sacb lacd oace xae2 oae4 Caf9 xafa ob00 xb01 sb02 ob04 Cb15 ob29 Cb2a ob31 Cb32 ob34
Cb35 ob3a xb3c ob3d xb3e sb40 xb41 ob45 sb47 ob49 sb4b lb4d ob4e xb55 ob58 Cb5c ob5e Cb5f ob60 xb62
ob64 Cb71 ob72 xb82 ob83 xbbe sbbf xbc0 sbc1 obc3 sbc6 obc9 sbca xbcd obce xbd7 obd8 xc00 sc01 xc04
oc05 Cc15 oc29 Cc2a oc3a xc3c oc3d xc3e sc41 oc45 xc46 oc49 xc4a lc4d oc4e xc55 oc57 Cc58 oc5b xc62
oc64 xc81 sc82 oc84 xcbc ocbd scbe xcbf scc1 xcc2 scc3 occ5 xcc6 occ9 xcca occe xcd5 ocd7 xce2 oce4
scf3 ocf4 xd00 sd02 od04 Cd15 xd3b od3d xd3e sd3f xd41 od45 sd46 od49 sd4a ld4d pd4e od4f xd57 od58
xd62 od64 xd81 sd82 od84 xdca odcb xdcf sdd0 xdd2 odd5 xdd6 odd7 sdd8 xddf ode0 sdf2 odf4 xe31 oe32
se33 xe34 oe3b xe47 oe4f xeb1 oeb2 seb3 xeb4 oebd xec8 oecf xf18 of1a xf35 of36 xf37 of38 xf39 of3a
sf3e of40 xf71 sf7f xf80 of85 xf86 of88 xf8d of98 xf99 ofbd xfc6 ofc7 C1000 o102b x102d s1031 x1032
o1038 l1039 x103a s103b x103d C103f o1040 C1050 s1056 x1058 C105a x105e C1061 o1062 C1065 o1067
C106e x1071 C1075 x1082 o1083 s1084 x1085 o1087 x108d C108e o108f x109d o109e L1100 V1160 T11a8
o1200 x135d o1360 x1712 o1716 x1732 o1735 x1752 o1754 x1772 o1774 C1780 x17b4 s17b6 x17b7 s17be
x17c6 s17c7 x17c9 l17d2 x17d3 o17d4 x17dd o17de x180b c180e x180f o1810 x1885 o1887 x18a9 o18aa
x1920 s1923 x1927 s1929 o192c s1930 x1932 s1933 x1939 o193c x1a17 s1a19 x1a1b o1a1c C1a20 s1a55
x1a56 s1a57 x1a58 o1a5f l1a60 o1a61 x1a62 o1a63 x1a65 s1a6d x1a73 o1a7d x1a7f o1a80 x1ab0 o1ade
x1ae0 o1aec x1b00 s1b04 o1b05 C1b0b o1b0d C1b13 x1b34 s1b3e x1b42 l1b44 C1b45 o1b4d x1b6b o1b74
x1b80 s1b82 C1b83 s1ba1 x1ba2 s1ba6 x1ba8 l1bab x1bac C1bae o1bb0 C1bbb o1bbe x1be6 s1be7 x1be8
s1bea x1bed s1bee x1bef o1bf4 s1c24 x1c2c s1c34 x1c36 o1c38 x1cd0 o1cd3 x1cd4 s1ce1 x1ce2 o1ce9
x1ced o1cee x1cf4 o1cf5 s1cf7 x1cf8 o1cfa x1dc0 o1e00 c200b e200c z200d c200e o2010 c2028 o202f
P203c o203d P2049 o204a c2060 o2070 x20d0 o20f1 P2122 o2123 P2139 o213a P2194 o219a P21a9 o21ab
P231a o231c P2328 o2329 P23cf o23d0 P23e9 o23f4 P23f8 o23fb P24c2 o24c3 P25aa o25ac P25b6 o25b7
P25c0 o25c1 P25fb o25ff P2600 o2605 P260e o260f P2611 o2612 P2614 o2616 P2618 o2619 P261d o261e
P2620 o2621 P2622 o2624 P2626 o2627 P262a o262b P262e o2630 P2638 o263b P2640 o2641 P2642 o2643
P2648 o2654 P265f o2661 P2663 o2664 P2665 o2667 P2668 o2669 P267b o267c P267e o2680 P2692 o2698
P2699 o269a P269b o269d P26a0 o26a2 P26a7 o26a8 P26aa o26ac P26b0 o26b2 P26bd o26bf P26c4 o26c6
P26c8 o26c9 P26ce o26d0 P26d1 o26d2 P26d3 o26d5 P26e9 o26eb P26f0 o26f6 P26f7 o26fb P26fd o26fe
P2702 o2703 P2705 o2706 P2708 o270e P270f o2710 P2712 o2713 P2714 o2715 P2716 o2717 P271d o271e
P2721 o2722 P2728 o2729 P2733 o2735 P2744 o2745 P2747 o2748 P274c o274d P274e o274f P2753 o2756
P2757 o2758 P2763 o2765 P2795 o2798 P27a1 o27a2 P27b0 o27b1 P27bf o27c0 P2934 o2936 P2b05 o2b08
P2b1b o2b1d P2b50 o2b51 P2b55 o2b56 x2cef o2cf2 x2d7f o2d80 x2de0 o2e00 x302a P3030 o3031 P303d
o303e x3099 o309b P3297 o3298 P3299 o329a xa66f oa673 xa674 oa67e xa69e oa6a0 xa6f0 oa6f2 xa802
oa803 xa806 oa807 xa80b oa80c sa823 xa825 sa827 oa828 xa82c oa82d sa880 oa882 sa8b4 xa8c4 oa8c6
xa8e0 oa8f2 xa8ff oa900 xa926 oa92e xa947 sa952 xa953 oa954 La960 oa97d xa980 sa983 oa984 Ca989
oa98c Ca98f xa9b3 sa9b4 xa9b6 sa9ba xa9bc sa9be la9c0 oa9c1 Ca9e0 xa9e5 oa9e6 Ca9e7 oa9f0 Ca9fa
oa9ff xaa29 saa2f xaa31 saa33 xaa35 oaa37 xaa43 oaa44 xaa4c saa4d oaa4e Caa60 oaa70 Caa71 oaa74
Caa7a oaa7b xaa7c oaa7d Caa7e oaa80 xaab0 oaab1 xaab2 oaab5 xaab7 oaab9 xaabe oaac0 xaac1 oaac2
Caae0 saaeb xaaec saaee oaaf0 saaf5 laaf6 oaaf7 Cabc0 oabdb sabe3 xabe5 sabe6 xabe8 sabe9 oabeb
sabec xabed oabee Hac00 od7a4 Vd7b0 od7c7 Td7cb od7fc xfb1e ofb1f xfe00 ofe10 xfe20 ofe30 cfeff
off00 xff9e offa0 cfff0 offfc x101fd o101fe x102e0 o102e1 x10376 o1037b C10a00 x10a01 o10a04 x10a05
o10a07 x10a0c C10a10 o10a14 C10a15 o10a18 C10a19 o10a36 x10a38 o10a3b l10a3f o10a40 x10ae5 o10ae7
x10d24 o10d28 x10d69 o10d6e x10eab o10ead x10efa o10f00 x10f46 o10f51 x10f82 o10f86 s11000 x11001
s11002 o11003 x11038 o11047 x11070 o11071 x11073 o11075 x1107f s11082 o11083 s110b0 x110b3 s110b7
x110b9 o110bb p110bd o110be x110c2 o110c3 p110cd o110ce x11100 C11103 x11127 s1112c x1112d l11133
x11134 o11135 C11144 s11145 C11147 o11148 x11173 o11174 x11180 s11182 o11183 s111b3 x111b6 s111bf
x111c0 o111c1 p111c2 o111c4 x111c9 o111cd s111ce x111cf o111d0 s1122c x1122f s11232 x11234 o11238
x1123e o1123f x11241 o11242 x112df s112e0 x112e3 o112eb x11300 s11302 o11304 x1133b o1133d x1133e
s1133f x11340 s11341 o11345 s11347 o11349 s1134b x1134d o1134e x11357 o11358 s11362 o11364 x11366
o1136d x11370 o11375 C11380 o1138a C1138b o1138c C1138e o1138f C11390 o113b6 x113b8 s113b9 x113bb
o113c1 x113c2 o113c3 x113c5 o113c6 x113c7 s113ca o113cb s113cc x113ce l113d0 p113d1 x113d2 o113d3
x113e1 o113e3 s11435 x11438 s11440 x11442 s11445 x11446 o11447 x1145e o1145f x114b0 s114b1 x114b3
s114b9 x114ba s114bb x114bd s114be x114bf s114c1 x114c2 o114c4 x115af s115b0 x115b2 o115b6 s115b8
x115bc s115be x115bf o115c1 x115dc o115de s11630 x11633 s1163b x1163d s1163e x1163f o11641 x116ab
s116ac x116ad s116ae x116b0 o116b8 x1171d s1171e x1171f o11720 x11722 s11726 x11727 o1172c s1182c
x1182f s11838 x11839 o1183b C11900 o11907 C11909 o1190a C1190c o11914 C11915 o11917 C11918 x11930
s11931 o11936 s11937 o11939 x1193b l1193e p1193f s11940 p11941 s11942 x11943 o11944 s119d1 x119d4
o119d8 x119da s119dc x119e0 o119e1 s119e4 o119e5 C11a00 x11a01 C11a0b x11a33 s11a39 o11a3a x11a3b
o11a3f l11a47 o11a48 C11a50 x11a51 s11a57 x11a59 C11a5c p11a84 x11a8a s11a97 x11a98 l11a99 o11a9a
x11b60 s11b61 x11b62 s11b65 x11b66 s11b67 o11b68 s11c2f x11c30 o11c37 x11c38 s11c3e x11c3f o11c40
x11c92 o11ca8 s11ca9 x11caa s11cb1 x11cb2 s11cb4 x11cb5 o11cb7 x11d31 o11d37 x11d3a o11d3b x11d3c
o11d3e x11d3f p11d46 x11d47 o11d48 s11d8a o11d8f x11d90 o11d92 s11d93 x11d95 s11d96 x11d97 o11d98
x11ef3 s11ef5 o11ef7 x11f00 p11f02 s11f03 C11f04 o11f11 C11f12 s11f34 x11f36 o11f3b s11f3e x11f40
l11f42 o11f43 x11f5a o11f5b c13430 x13440 o13441 x13447 o13456 x1611e s1612a x1612d o16130 x16af0
o16af5 x16b30 o16b37 V16d63 o16d64 V16d67 o16d6b x16f4f o16f50 s16f51 o16f88 x16f8f o16f93 x16fe4
o16fe5 x16ff0 o16ff2 x1bc9d o1bc9f c1bca0 o1bca4 x1cf00 o1cf2e x1cf30 o1cf47 x1d165 o1d16a x1d16d
c1d173 x1d17b o1d183 x1d185 o1d18c x1d1aa o1d1ae x1d242 o1d245 x1da00 o1da37 x1da3b o1da6d x1da75
o1da76 x1da84 o1da85 x1da9b o1daa0 x1daa1 o1dab0 x1e000 o1e007 x1e008 o1e019 x1e01b o1e022 x1e023
o1e025 x1e026 o1e02b x1e08f o1e090 x1e130 o1e137 x1e2ae o1e2af x1e2ec o1e2f0 x1e4ec o1e4f0 x1e5ee
o1e5f0 x1e6e3 o1e6e4 x1e6e6 o1e6e7 x1e6ee o1e6f0 x1e6f5 o1e6f6 x1e8d0 o1e8d7 x1e944 o1e94b P1f004
o1f005 P1f02c o1f030 P1f094 o1f0a0 P1f0af o1f0b1 P1f0c0 o1f0c1 P1f0cf o1f0d1 P1f0f6 o1f100 P1f170
o1f172 P1f17e o1f180 P1f18e o1f18f P1f191 o1f19b P1f1ae R1f1e6 o1f200 P1f201 o1f210 P1f21a o1f21b
P1f22f o1f230 P1f232 o1f23b P1f23c o1f240 P1f249 o1f260 P1f266 o1f322 P1f324 o1f394 P1f396 o1f398
P1f399 o1f39c P1f39e o1f3f1 P1f3f3 o1f3f6 P1f3f7 x1f3fb P1f400 o1f4fe P1f4ff o1f53e P1f549 o1f54f
P1f550 o1f568 P1f56f o1f571 P1f573 o1f57b P1f587 o1f588 P1f58a o1f58e P1f590 o1f591 P1f595 o1f597
P1f5a4 o1f5a6 P1f5a8 o1f5a9 P1f5b1 o1f5b3 P1f5bc o1f5bd P1f5c2 o1f5c5 P1f5d1 o1f5d4 P1f5dc o1f5df
P1f5e1 o1f5e2 P1f5e3 o1f5e4 P1f5e8 o1f5e9 P1f5ef o1f5f0 P1f5f3 o1f5f4 P1f5fa o1f650 P1f680 o1f6c6
P1f6cb o1f6d3 P1f6d5 o1f6e6 P1f6e9 o1f6ea P1f6eb o1f6f1 P1f6f3 o1f700 P1f7da o1f800 P1f80c o1f810
P1f848 o1f850 P1f85a o1f860 P1f888 o1f890 P1f8ae o1f8b0 P1f8bc o1f8c0 P1f8c2 o1f8d0 P1f8d9 o1f900
P1f90c o1f93b P1f93c o1f946 P1f947 o1fa00 P1fa58 o1fa60 P1fa6e o1fb00 P1fc00 o1fffe ce0000 xe0020
ce0080 xe0100 ce01f0 oe1000
"""
