"""The script of each assigned character. Written by tools/generate_tables.py.

Derived from the Unicode Character Database, © Unicode, Inc., under the Unicode License v3.
"""

# Each entry is a class and the first code point (hex) of a run, up to the next entry.
RUNS = """
Zyyy0 Latn41 Zyyy5b Latn61 Zyyy7b Latnaa Zyyyab Latnba Zyyybb Latnc0 Zyyyd7 Latnd8 Zyyyf7 Latnf8
Zyyy2b9 Latn2e0 Zyyy2e5 Bopo2ea Zyyy2ec Zinh300 Grek370 Zyyy374 Grek375 Zyyy37e Grek37f Zyyy385
Grek386 Zyyy387 Grek388 Copt3e2 Grek3f0 Cyrl400 Zinh485 Cyrl487 Armn531 Hebr591 Arab600 Zyyy605
Arab606 Zyyy60c Arab60d Zyyy61b Arab61c Zyyy61f Arab620 Zyyy640 Arab641 Zinh64b Arab656 Zinh670
Arab671 Zyyy6dd Arab6de Syrc700 Arab750 Thaa780 Nkoo7c0 Samr800 Mand840 Syrc860 Arab870 Zyyy8e2
Arab8e3 Deva900 Zinh951 Deva955 Zyyy964 Deva966 Beng980 Gurua01 Gujra81 Oryab01 Tamlb82 Teluc00
Kndac80 Mlymd00 Sinhd81 Thaie01 Zyyye3f Thaie40 Laooe81 Tibtf00 Zyyyfd5 Tibtfd9 Mymr1000 Geor10a0
Zyyy10fb Geor10fc Hang1100 Ethi1200 Cher13a0 Cans1400 Ogam1680 Runr16a0 Zyyy16eb Runr16ee Tglg1700
Hano1720 Zyyy1735 Buhd1740 Tagb1760 Khmr1780 Mong1800 Zyyy1802 Mong1804 Zyyy1805 Mong1806 Cans18b0
Limb1900 Tale1950 Talu1980 Khmr19e0 Bugi1a00 Lana1a20 Zinh1ab0 Bali1b00 Sund1b80 Batk1bc0 Lepc1c00
Olck1c50 Cyrl1c80 Geor1c90 Sund1cc0 Zinh1cd0 Zyyy1cd3 Zinh1cd4 Zyyy1ce1 Zinh1ce2 Zyyy1ce9 Zinh1ced
Zyyy1cee Zinh1cf4 Zyyy1cf5 Zinh1cf8 Zyyy1cfa Latn1d00 Grek1d26 Cyrl1d2b Latn1d2c Grek1d5d Latn1d62
Grek1d66 Latn1d6b Cyrl1d78 Latn1d79 Grek1dbf Zinh1dc0 Latn1e00 Grek1f00 Zyyy2000 Zinh200c Zyyy200e
Latn2071 Zyyy2074 Latn207f Zyyy2080 Latn2090 Zyyy20a0 Zinh20d0 Zyyy2100 Grek2126 Zyyy2127 Latn212a
Zyyy212c Latn2132 Zyyy2133 Latn214e Zyyy214f Latn2160 Zyyy2189 Brai2800 Zyyy2900 Glag2c00 Latn2c60
Copt2c80 Geor2d00 Tfng2d30 Ethi2d80 Cyrl2de0 Zyyy2e00 Hani2e80 Zyyy2ff0 Hani3005 Zyyy3006 Hani3007
Zyyy3008 Hani3021 Zinh302a Hang302e Zyyy3030 Hani3038 Zyyy303c Hira3041 Zinh3099 Zyyy309b Hira309d
Zyyy30a0 Kana30a1 Zyyy30fb Kana30fd Bopo3105 Hang3131 Zyyy3190 Bopo31a0 Zyyy31c0 Kana31f0 Hang3200
Zyyy3220 Hang3260 Zyyy327f Kana32d0 Zyyy32ff Kana3300 Zyyy3358 Hani3400 Zyyy4dc0 Hani4e00 Yiiia000
Lisua4d0 Vaiia500 Cyrla640 Bamua6a0 Zyyya700 Latna722 Zyyya788 Latna78b Syloa800 Zyyya830 Phaga840
Saura880 Devaa8e0 Kalia900 Zyyya92e Kalia92f Rjnga930 Hanga960 Javaa980 Zyyya9cf Javaa9d0 Mymra9e0
Chamaa00 Mymraa60 Tavtaa80 Mteiaae0 Ethiab01 Latnab30 Zyyyab5b Latnab5c Grekab65 Latnab66 Zyyyab6a
Latnab6c Cherab70 Mteiabc0 Hangac00 Hanif900 Latnfb00 Armnfb13 Hebrfb1d Arabfb50 Zyyyfd3e Arabfd40
Zinhfe00 Zyyyfe10 Zinhfe20 Cyrlfe2e Zyyyfe30 Arabfe70 Zyyyfeff Latnff21 Zyyyff3b Latnff41 Zyyyff5b
Kanaff66 Zyyyff70 Kanaff71 Zyyyff9e Hangffa0 Zyyyffe0 Linb10000 Zyyy10100 Grek10140 Zyyy10190
Grek101a0 Zyyy101d0 Zinh101fd Lyci10280 Cari102a0 Zinh102e0 Zyyy102e1 Ital10300 Goth10330 Perm10350
Ugar10380 Xpeo103a0 Dsrt10400 Shaw10450 Osma10480 Osge104b0 Elba10500 Aghb10530 Vith10570 Todr105c0
Lina10600 Latn10780 Cprt10800 Armi10840 Palm10860 Nbat10880 Hatr108e0 Phnx10900 Lydi10920 Sidt10940
Mero10980 Merc109a0 Khar10a00 Sarb10a60 Narb10a80 Mani10ac0 Avst10b00 Prti10b40 Phli10b60 Phlp10b80
Orkh10c00 Hung10c80 Rohg10d00 Gara10d40 Arab10e60 Yezi10e80 Arab10ec2 Sogo10f00 Sogd10f30 Ougr10f70
Chrs10fb0 Elym10fe0 Brah11000 Kthi11080 Sora110d0 Cakm11100 Mahj11150 Shrd11180 Sinh111e1 Khoj11200
Mult11280 Sind112b0 Gran11300 Zinh1133b Gran1133c Tutg11380 Newa11400 Tirh11480 Sidd11580 Modi11600
Mong11660 Takr11680 Mymr116d0 Ahom11700 Dogr11800 Wara118a0 Diak11900 Nand119a0 Zanb11a00 Soyo11a50
Cans11ab0 Pauc11ac0 Deva11b00 Shrd11b60 Sunu11bc0 Bhks11c00 Marc11c70 Gonm11d00 Gong11d60 Tols11db0
Beng11df0 Maka11ee0 Kawi11f00 Lisu11fb0 Taml11fc0 Xsux12000 Pcun125a8 Xsux1264c Cpmn12f90 Egyp13000
Hluw14400 Gukh16100 Bamu16800 Mroo16a40 Tnsa16a70 Bass16ad0 Hmng16b00 Krai16d40 Medf16e40 Berf16ea0
Plrd16f00 Tang16fe0 Nshu16fe1 Hani16fe2 Kits16fe4 Hani16ff0 Tang17000 Kits18b00 Tang18d00 Jurc18e00
Kana1aff0 Hira1b001 Kana1b120 Hira1b123 Kana1b124 Hira1b132 Kana1b155 Nshu1b170 Dupl1bc00 Zyyy1bca0
Zinh1cf00 Zyyy1cf50 Zinh1d127 Zyyy1d129 Zinh1d167 Zyyy1d16a Zinh1d17b Zyyy1d183 Zinh1d185 Zyyy1d18c
Zinh1d1aa Zyyy1d1ae Grek1d200 Zyyy1d250 Zinh1d25b Zyyy1d25d Sgnw1d800 Zyyy1db00 Latn1df00 Grek1dff3
Latn1dff5 Glag1e000 Cyrl1e030 Hmnp1e100 Toto1e290 Wcho1e2c0 Nagm1e4d0 Onao1e5d0 Tayo1e6c0 Ethi1e7e0
Mend1e800 Adlm1e900 Zyyy1ec71 Arab1ee00 Zyyy1f000 Hira1f200 Zyyy1f201 Hani20000 Seal3d000 Zyyye0001
Zinhe0100
"""
