struct punt_t {
	bit<8> unused_reason
	bit<8> side
}

struct reentry_t {
	bit<32> unused_0
	bit<32> unused_1
	bit<16> quoted_port
	bit<8> side
	bit<8> step
	bit<16> ether_type
}

struct ethernet_t {
	bit<48> dst
	bit<48> src
}

struct vlan_t {
	bit<16> tag_type
	bit<16> priority_id
}

struct ether_type_t {
	bit<16> value
}

struct arp_t {
	bit<16> hardware_type
	bit<16> protocol_type
	bit<16> address_lengths
	bit<16> operation
	bit<48> sender_mac
	bit<32> sender_ip
	bit<48> target_mac
	bit<32> target_ip
}

struct ipv6_t {
	bit<32> version_traffic_class_flow_la0
	bit<16> payload_length
	bit<8> next_header
	bit<8> hop_limit
	bit<128> src
	bit<128> dst
}

struct encap_limit_t {
	bit<32> start
	bit<32> limit_and_padding
}

struct ipv4_t {
	bit<8> version_ihl
	bit<8> tos
	bit<16> total_length
	bit<16> identification
	bit<16> flags_fragment
	bit<8> ttl
	bit<8> protocol
	bit<16> checksum
	bit<32> src
	bit<32> dst
}

struct options_4_t {
	bit<32> a
}

struct options_8_t {
	bit<32> a
	bit<32> b
}

struct options_16_t {
	bit<32> a
	bit<32> b
	bit<32> c
	bit<32> d
}

struct transport_t {
	bit<16> src_port
	bit<16> dst_port
	bit<16> identifier
	bit<16> sequence
}

struct tcp_t {
	bit<32> acknowledgement
	bit<16> offset_and_flags
	bit<16> window
	bit<16> checksum
	bit<16> urgent
}

struct tcp_option_t {
	bit<16> kind_and_length
	bit<16> value
}

struct lookahead_tmp_hdr {
	bit<32> f
}

struct lookahead_tmp_hdr_0 {
	bit<32> f
}

struct lookahead_tmp_hdr_1 {
	bit<16> f
}

struct _p4c_sandbox_header_t {
	bit<64> upper_half
	bit<64> lower_half
}

struct _arrived_at_arg_t {
	bit<16> br
}

struct _bind_arg_t {
	bit<128> b4
	bit<16> br
}

struct _configure_arg_t {
	bit<8> filter_bank
	bit<8> hairpinning
	bit<8> allow_icmp
	bit<8> echo_by_identifier
	bit<8> decrement_ttl
	bit<8> verify_ipv4_checksum
	bit<8> verify_icmp_checksum
	bit<8> propagate_ecn
	bit<8> hash_flow_label
	bit<8> check_mac
	bit<48> mac
	bit<32> own_ipv4
	bit<16> max_length
	bit<16> max_mss
	bit<24> flow_label
}

struct _forward_arg_t {
	bit<16> port
	bit<48> src
	bit<48> dst
}

struct _from_subscriber_arg_t {
	bit<16> port_mask
	bit<16> first_port
}

struct _hairpin_arg_t {
	bit<16> port
}

struct _ipv4_egress_deny_arg_t {
	bit<16> row
}

struct _ipv4_egress_permit_arg_t {
	bit<16> row
}

struct _ipv4_ingress_deny_arg_t {
	bit<16> row
}

struct _ipv4_ingress_permit_arg_t {
	bit<16> row
}

struct _ipv6_egress_deny_arg_t {
	bit<16> row
}

struct _ipv6_egress_permit_arg_t {
	bit<16> row
}

struct _ipv6_ingress_deny_arg_t {
	bit<16> row
}

struct _ipv6_ingress_permit_arg_t {
	bit<16> row
}

struct _leave_0_arg_t {
	bit<8> filter_bank
	bit<8> tag
	bit<16> vlan
}

struct _punt_arg_t {
	bit<16> port
	bit<8> class
}

struct _punt_finished_arg_t {
	bit<16> port
	bit<8> class
	bit<48> src
	bit<48> dst
}

struct _receive_arg_t {
	bit<8> origin
}

struct _refuse_arg_t {
	bit<8> origin
	bit<8> reason
}

struct _send_arg_t {
	bit<16> port
}

struct _send_from_arg_t {
	bit<128> address
}

struct _to_subscriber_arg_t {
	bit<16> port_mask
	bit<16> first_port
}

header punt instanceof punt_t
header reentry instanceof reentry_t
header ethernet instanceof ethernet_t
header vlan instanceof vlan_t
header ether_type instanceof ether_type_t
header arp instanceof arp_t
header ipv6 instanceof ipv6_t
header encap_limit instanceof encap_limit_t
header ipv4 instanceof ipv4_t
header options_4 instanceof options_4_t
header options_8 instanceof options_8_t
header options_16 instanceof options_16_t
header options_32 instanceof options_16_t
header transport instanceof transport_t
header tcp instanceof tcp_t
header tcp_option instanceof tcp_option_t
header MainParserT_parser_LwaftrPars1 instanceof reentry_t
header MainParserT_parser_lookahead_2 instanceof lookahead_tmp_hdr
header MainParserT_parser_lookahead_3 instanceof lookahead_tmp_hdr_0
header MainParserT_parser_lookahead_4 instanceof lookahead_tmp_hdr_1

struct metadata_t {
	bit<8> pna_main_input_metadata_pass
	bit<32> pna_main_input_metadata_input_port
	bit<8> local_metadata__punt_class67
	bit<32> pna_main_output_metadata_output_port
	bit<32> MainControlT_tmp_491
	bit<32> MainControlT_tmp_492
	bit<8> MainControlT_tmp_493
	bit<16> MainControlT_tmp_494
	bit<16> MainControlT_tmp_495
	bit<32> MainControlT_LwaftrIngress_Facts_HashFlow_hashed
	bit<32> MainControlT_LwaftrIngress_Dispatch_MeterPunt_colour
	bit<32> pna_main_parser_input_metadata_input_port
	bit<8> local_metadata__parsed_side0
	bit<8> local_metadata__parsed_step1
	bit<16> local_metadata__parsed_vlan_id2
	bit<8> local_metadata__parsed_has_network3
	bit<8> local_metadata__parsed_has_ipv64
	bit<8> local_metadata__parsed_has_ports5
	bit<16> local_metadata__parsed_src_port6
	bit<16> local_metadata__parsed_dst_port7
	bit<16> local_metadata__parsed_ipv4_header_length8
	bit<16> local_metadata__parsed_transport_length9
	bit<16> local_metadata__parsed_ipv6_options_length10
	bit<32> local_metadata__parsed_ipv4_src11
	bit<32> local_metadata__parsed_ipv4_dst12
	bit<32> local_metadata__parsed_ipv6_payload13
	bit<16> local_metadata__target_ingress_port14
	bit<8> local_metadata__target_truncated15
	bit<8> local_metadata__target_ipv4_checksum_bad16
	bit<8> local_metadata__target_icmp_checksum_good17
	bit<16> local_metadata__target_frame_length18
	bit<8> local_metadata__settings_filter_bank19
	bit<8> local_metadata__settings_hairpinning20
	bit<8> local_metadata__settings_allow_icmp21
	bit<8> local_metadata__settings_echo_by_identifier22
	bit<8> local_metadata__settings_decrement_ttl23
	bit<8> local_metadata__settings_verify_ipv4_checksum24
	bit<8> local_metadata__settings_verify_icmp_checksum25
	bit<8> local_metadata__settings_propagate_ecn26
	bit<8> local_metadata__settings_hash_flow_label27
	bit<8> local_metadata__settings_check_mac28
	bit<48> local_metadata__settings_mac29
	bit<32> local_metadata__settings_own_ipv430
	bit<16> local_metadata__settings_max_length31
	bit<16> local_metadata__settings_max_mss32
	bit<24> local_metadata__settings_flow_label33
	bit<8> local_metadata__settings_tagged34
	bit<16> local_metadata__settings_vlan_id35
	bit<8> local_metadata__facts_fragment36
	bit<8> local_metadata__facts_other_mac37
	bit<8> local_metadata__facts_group_mac38
	bit<8> local_metadata__facts_to_us39
	bit<16> local_metadata__facts_parsed_length40
	bit<16> local_metadata__facts_inner_room41
	bit<16> local_metadata__facts_missing42
	bit<16> local_metadata__facts_overhang43
	bit<16> local_metadata__facts_over_mtu44
	bit<16> local_metadata__facts_over_mss45
	bit<32> local_metadata__facts_ipv6_start46
	bit<32> local_metadata__lookup_address47
	bit<16> local_metadata__lookup_port48
	bit<8> local_metadata__lookup_has_port49
	bit<16> local_metadata__lookup_masked_port50
	bit<16> local_metadata__lookup_port_mask51
	bit<16> local_metadata__lookup_first_port52
	bit<16> local_metadata__lookup_foreign_port53
	bit<128> local_metadata__lookup_b454
	bit<16> local_metadata__lookup_br55
	bit<16> local_metadata__lookup_arrived_br56
	bit<8> local_metadata__destination_found57
	bit<16> local_metadata__destination_port_mask58
	bit<16> local_metadata__destination_first_port59
	bit<8> local_metadata__source_found60
	bit<16> local_metadata__source_port_mask61
	bit<16> local_metadata__source_first_port62
	bit<8> local_metadata__origin63
	bit<8> local_metadata__reason64
	bit<8> local_metadata__outcome65
	bit<16> local_metadata__egress_port66
	bit<8> local_metadata__denied68
	bit<8> local_metadata__needs_softwire69
	bit<8> local_metadata__rewritten70
	bit<8> local_metadata__clamped71
	bit<16> Main__arrival_0_local_metadata__target_ingress_port14
	bit<8> Main__arrival_0_reentry_isValid
	bit<8> Main__arrival_0_local_metadata__parsed_side0
	bit<8> Main__arrival_0_vlan_isValid
	bit<16> Main__arrival_0_local_metadata__parsed_vlan_id2
	bit<8> Main__settings_0_ipv6_isValid
	bit<32> Main__softwires_0_local_metadata__lookup_address47
	bit<16> Main__softwires_0_local_metadata__lookup_masked_port50
	bit<16> Main__softwires_0_local_metadata__lookup_port_mask51
	bit<48> Main__ipv4_ingress_acl_1_ethernet_dst
	bit<48> Main__ipv4_ingress_acl_1_ethernet_src
	bit<8> Main__ipv4_ingress_acl_1_arp_isValid
	bit<16> Main__ipv4_ingress_acl_1_arp_operation
	bit<8> Main__ipv4_ingress_acl_1_ipv4_tos
	bit<16> Main__ipv4_ingress_acl_1_ipv4_total_length
	bit<16> Main__ipv4_ingress_acl_1_ipv4_identification
	bit<8> Main__ipv4_ingress_acl_1_ipv4_ttl
	bit<8> Main__ipv4_ingress_acl_1_ipv4_protocol
	bit<16> Main__ipv4_ingress_acl_1_transport_src_port
	bit<16> Main__ipv4_ingress_acl_1_transport_dst_port
	bit<16> Main__ipv4_ingress_acl_1_transport_identifier
	bit<16> Main__ipv4_ingress_acl_1_transport_sequence
	bit<16> Main__ipv4_ingress_acl_1_tcp_offset_and_flags
	bit<16> Main__ipv4_ingress_acl_1_tcp_window
	bit<48> Main__ipv6_ingress_acl_1_ethernet_dst
	bit<48> Main__ipv6_ingress_acl_1_ethernet_src
	bit<16> Main__ipv6_ingress_acl_1_ipv6_payload_length
	bit<8> Main__ipv6_ingress_acl_1_ipv6_next_header
	bit<8> Main__ipv6_ingress_acl_1_ipv6_hop_limit
}
struct view_saved_t {
	bit<128> value
}
header view_saved instanceof view_saved_t

struct view_whole_t {
	bit<128> value
}
header view_whole instanceof view_whole_t

struct view_halves_t {
	bit<64> high
	bit<64> low
}
header view_halves instanceof view_halves_t

struct metered_t {
	bit<32> length
}
header metered instanceof metered_t

struct key0_t {
	bit<16> field0
	bit<8> field1
	bit<8> field2
	bit<8> field3
	bit<16> field4
}
header key0 instanceof key0_t

struct key1_t {
	bit<8> field0
}
header key1 instanceof key1_t

struct key2_t {
	bit<32> field0
	bit<16> field1
	bit<16> field2
}
header key2 instanceof key2_t

struct key3_t {
	bit<8> field0
	bit<48> field1
	bit<48> field2
	bit<8> field3
	bit<16> field4
	bit<8> field5
	bit<8> field6
	bit<16> field7
	bit<16> field8
	bit<8> field9
	bit<16> field10
	bit<8> field11
	bit<8> field12
	bit<32> field13
	bit<32> field14
	bit<16> field15
	bit<16> field16
	bit<16> field17
	bit<16> field18
	bit<16> field19
	bit<16> field20
	bit<16> field21
}
header key3 instanceof key3_t

struct key4_t {
	bit<8> field0
	bit<48> field1
	bit<48> field2
	bit<8> field3
	bit<24> field4
	bit<16> field5
	bit<8> field6
	bit<8> field7
	bit<128> field8
	bit<128> field9
	bit<32> field10
	bit<16> field11
	bit<16> field12
}
header key4 instanceof key4_t

struct key5_t {
	bit<16> field0
}
header key5 instanceof key5_t

struct key6_t {
	bit<8> field0
}
header key6 instanceof key6_t

struct key7_t {
	bit<8> field0
	bit<48> field1
	bit<48> field2
	bit<8> field3
	bit<16> field4
	bit<8> field5
	bit<8> field6
	bit<16> field7
	bit<16> field8
	bit<8> field9
	bit<16> field10
	bit<8> field11
	bit<8> field12
	bit<32> field13
	bit<32> field14
	bit<16> field15
	bit<16> field16
	bit<16> field17
	bit<16> field18
	bit<16> field19
	bit<16> field20
	bit<16> field21
}
header key7 instanceof key7_t

struct key8_t {
	bit<8> field0
	bit<48> field1
	bit<48> field2
	bit<8> field3
	bit<24> field4
	bit<16> field5
	bit<8> field6
	bit<8> field7
	bit<128> field8
	bit<128> field9
	bit<32> field10
	bit<16> field11
	bit<16> field12
}
header key8 instanceof key8_t

struct key9_t {
	bit<8> field0
}
header key9 instanceof key9_t

struct spill0_t {
	bit<128> Main__ipv6_ingress_acl_1_ipv6_src_105
	bit<128> Main__ipv6_ingress_acl_1_ipv6_dst_106
	bit<16> _ipv6_ingress_acl_1_tcp_offset_and_flags_107
	bit<48> Main__ipv4_egress_acl_0_ethernet_dst_108
	bit<48> Main__ipv4_egress_acl_0_ethernet_src_109
	bit<8> Main__ipv4_egress_acl_0_arp_isValid_110
	bit<16> Main__ipv4_egress_acl_0_arp_operation_111
	bit<8> Main__ipv4_egress_acl_0_ipv4_tos_112
	bit<16> ain__ipv4_egress_acl_0_ipv4_total_length_113
	bit<16> n__ipv4_egress_acl_0_ipv4_identification_114
	bit<8> Main__ipv4_egress_acl_0_ipv4_ttl_115
	bit<8> Main__ipv4_egress_acl_0_ipv4_protocol_116
	bit<16> in__ipv4_egress_acl_0_transport_src_port_117
	bit<16> in__ipv4_egress_acl_0_transport_dst_port_118
	bit<16> __ipv4_egress_acl_0_transport_identifier_119
	bit<16> in__ipv4_egress_acl_0_transport_sequence_120
	bit<16> __ipv4_egress_acl_0_tcp_offset_and_flags_121
	bit<16> Main__ipv4_egress_acl_0_tcp_window_122
	bit<48> Main__ipv6_egress_acl_0_ethernet_dst_123
	bit<48> Main__ipv6_egress_acl_0_ethernet_src_124
	bit<16> n__ipv6_egress_acl_0_ipv6_payload_length_125
	bit<8> Main__ipv6_egress_acl_0_ipv6_next_header_126
	bit<8> Main__ipv6_egress_acl_0_ipv6_hop_limit_127
	bit<128> Main__ipv6_egress_acl_0_ipv6_src_128
	bit<128> Main__ipv6_egress_acl_0_ipv6_dst_129
	bit<16> __ipv6_egress_acl_0_tcp_offset_and_flags_130
	bit<8> Main__departure_ipv6_isValid_131
	bit<16> MainParserT_parser_tmp_132
	bit<16> MainParserT_parser_tmp_0_133
	bit<8> MainParserT_parser_tmp_1_134
	bit<8> MainParserT_parser_tmp_2_135
	bit<8> MainParserT_parser_tmp_3_136
	bit<8> MainParserT_parser_tmp_4_137
	bit<8> MainParserT_parser_tmp_5_138
	bit<32> MainParserT_parser_tmp_6_139
	bit<32> MainParserT_parser_tmp_7_140
	bit<32> MainParserT_parser_tmp_8_141
	bit<16> MainParserT_parser_tmp_9_142
	bit<16> MainParserT_parser_tmp_10_143
	bit<16> MainParserT_parser_tmp_11_144
	bit<8> MainParserT_parser_tmp_12_145
	bit<8> MainParserT_parser_tmp_13_146
	bit<8> MainParserT_parser_tmp_14_147
	bit<16> MainControlT_tmp_0_148
	bit<16> MainControlT_tmp_1_149
	bit<32> MainControlT_tmp_3_150
	bit<32> MainControlT_tmp_4_151
	bit<32> MainControlT_tmp_5_152
	bit<32> MainControlT_tmp_7_153
	bit<32> MainControlT_tmp_8_154
	bit<32> MainControlT_tmp_9_155
	bit<32> MainControlT_tmp_11_156
	bit<32> MainControlT_tmp_12_157
	bit<32> MainControlT_tmp_13_158
	bit<32> MainControlT_tmp_15_159
	bit<32> MainControlT_tmp_16_160
	bit<32> MainControlT_tmp_17_161
	bit<48> MainControlT_tmp_19_162
	bit<48> MainControlT_tmp_20_163
	bit<48> MainControlT_tmp_22_164
	bit<48> MainControlT_tmp_23_165
	bit<48> MainControlT_tmp_25_166
	bit<48> MainControlT_tmp_26_167
	bit<48> MainControlT_tmp_27_168
	bit<48> MainControlT_tmp_29_169
	bit<48> MainControlT_tmp_30_170
}
header spill0 instanceof spill0_t

struct spill1_t {
	bit<48> MainControlT_tmp_31_171
	bit<48> MainControlT_tmp_33_172
	bit<48> MainControlT_tmp_34_173
	bit<48> MainControlT_tmp_35_174
	bit<16> MainControlT_tmp_37_175
	bit<16> MainControlT_tmp_38_176
	bit<16> MainControlT_tmp_39_177
	bit<16> MainControlT_tmp_41_178
	bit<16> MainControlT_tmp_42_179
	bit<16> MainControlT_tmp_43_180
	bit<16> MainControlT_tmp_45_181
	bit<16> MainControlT_tmp_46_182
	bit<16> MainControlT_tmp_47_183
	bit<16> MainControlT_tmp_49_184
	bit<16> MainControlT_tmp_50_185
	bit<16> MainControlT_tmp_51_186
	bit<8> MainControlT_tmp_53_187
	bit<8> MainControlT_tmp_54_188
	bit<8> MainControlT_tmp_55_189
	bit<16> MainControlT_tmp_57_190
	bit<16> MainControlT_tmp_58_191
	bit<16> MainControlT_tmp_59_192
	bit<8> MainControlT_tmp_61_193
	bit<8> MainControlT_tmp_62_194
	bit<8> MainControlT_tmp_64_195
	bit<8> MainControlT_tmp_65_196
	bit<8> MainControlT_tmp_66_197
	bit<32> MainControlT_tmp_68_198
	bit<32> MainControlT_tmp_69_199
	bit<32> MainControlT_tmp_70_200
	bit<8> MainControlT_tmp_72_201
	bit<8> MainControlT_tmp_73_202
	bit<8> MainControlT_tmp_75_203
	bit<8> MainControlT_tmp_76_204
	bit<8> MainControlT_tmp_78_205
	bit<8> MainControlT_tmp_79_206
	bit<8> MainControlT_tmp_80_207
	bit<16> MainControlT_tmp_82_208
	bit<16> MainControlT_tmp_83_209
	bit<16> MainControlT_tmp_84_210
	bit<16> MainControlT_tmp_86_211
	bit<16> MainControlT_tmp_87_212
	bit<16> MainControlT_tmp_88_213
	bit<16> MainControlT_tmp_90_214
	bit<16> MainControlT_tmp_91_215
	bit<16> MainControlT_tmp_92_216
	bit<16> MainControlT_tmp_94_217
	bit<16> MainControlT_tmp_95_218
	bit<16> MainControlT_tmp_97_219
	bit<16> MainControlT_tmp_98_220
	bit<8> MainControlT_tmp_100_221
	bit<8> MainControlT_tmp_101_222
	bit<8> MainControlT_tmp_102_223
	bit<16> MainControlT_tmp_104_224
	bit<16> MainControlT_tmp_105_225
	bit<16> MainControlT_tmp_106_226
	bit<16> MainControlT_tmp_108_227
	bit<16> MainControlT_tmp_109_228
	bit<16> MainControlT_tmp_110_229
	bit<16> MainControlT_tmp_112_230
	bit<16> MainControlT_tmp_113_231
	bit<16> MainControlT_tmp_114_232
	bit<8> MainControlT_tmp_116_233
	bit<8> MainControlT_tmp_117_234
	bit<8> MainControlT_tmp_118_235
	bit<8> MainControlT_tmp_120_236
	bit<8> MainControlT_tmp_121_237
	bit<8> MainControlT_tmp_122_238
	bit<16> MainControlT_tmp_124_239
	bit<16> MainControlT_tmp_125_240
	bit<16> MainControlT_tmp_126_241
	bit<32> MainControlT_tmp_128_242
	bit<32> MainControlT_tmp_129_243
	bit<32> MainControlT_tmp_130_244
	bit<32> MainControlT_tmp_132_245
	bit<32> MainControlT_tmp_133_246
	bit<32> MainControlT_tmp_134_247
	bit<32> MainControlT_tmp_136_248
	bit<32> MainControlT_tmp_137_249
	bit<32> MainControlT_tmp_138_250
	bit<32> MainControlT_tmp_140_251
	bit<32> MainControlT_tmp_141_252
	bit<32> MainControlT_tmp_142_253
	bit<32> MainControlT_tmp_144_254
	bit<32> MainControlT_tmp_145_255
	bit<32> MainControlT_tmp_146_256
	bit<32> MainControlT_tmp_148_257
	bit<32> MainControlT_tmp_149_258
	bit<32> MainControlT_tmp_150_259
	bit<16> MainControlT_tmp_152_260
	bit<16> MainControlT_tmp_153_261
	bit<16> MainControlT_tmp_155_262
	bit<16> MainControlT_tmp_156_263
	bit<32> MainControlT_tmp_158_264
	bit<32> MainControlT_tmp_159_265
	bit<32> MainControlT_tmp_160_266
	bit<8> MainControlT_tmp_162_267
	bit<8> MainControlT_tmp_163_268
	bit<8> MainControlT_tmp_165_269
	bit<8> MainControlT_tmp_166_270
	bit<32> MainControlT_tmp_168_271
	bit<32> MainControlT_tmp_169_272
	bit<32> MainControlT_tmp_170_273
	bit<8> MainControlT_tmp_172_274
	bit<8> MainControlT_tmp_173_275
	bit<32> MainControlT_tmp_179_276
	bit<16> MainControlT_tmp_181_277
}
header spill1 instanceof spill1_t

struct spill2_t {
	bit<16> MainControlT_tmp_183_278
	bit<16> MainControlT_tmp_184_279
	bit<32> MainControlT_tmp_186_280
	bit<32> MainControlT_tmp_191_281
	bit<32> MainControlT_tmp_193_282
	bit<8> MainControlT_tmp_194_283
	bit<8> MainControlT_tmp_195_284
	bit<8> MainControlT_tmp_196_285
	bit<8> MainControlT_tmp_198_286
	bit<8> MainControlT_tmp_199_287
	bit<8> MainControlT_tmp_201_288
	bit<8> MainControlT_tmp_202_289
	bit<8> MainControlT_tmp_203_290
	bit<8> MainControlT_tmp_205_291
	bit<32> MainControlT_tmp_207_292
	bit<32> MainControlT_tmp_208_293
	bit<32> MainControlT_tmp_209_294
	bit<16> MainControlT_tmp_211_295
	bit<16> MainControlT_tmp_213_296
	bit<8> MainControlT_tmp_214_297
	bit<8> MainControlT_tmp_215_298
	bit<8> MainControlT_tmp_216_299
	bit<8> MainControlT_tmp_219_300
	bit<8> MainControlT_tmp_220_301
	bit<8> MainControlT_tmp_221_302
	bit<8> MainControlT_tmp_224_303
	bit<8> MainControlT_tmp_225_304
	bit<16> MainControlT_tmp_227_305
	bit<16> MainControlT_tmp_229_306
	bit<16> MainControlT_tmp_230_307
	bit<64> MainControlT_tmp_233_308
	bit<64> MainControlT_tmp_235_309
	bit<16> MainControlT_tmp_236_310
	bit<16> MainControlT_tmp_237_311
	bit<16> MainControlT_tmp_238_312
	bit<16> MainControlT_tmp_241_313
	bit<16> MainControlT_tmp_242_314
	bit<16> MainControlT_tmp_243_315
	bit<16> MainControlT_tmp_246_316
	bit<16> MainControlT_tmp_247_317
	bit<64> MainControlT_tmp_249_318
	bit<16> MainControlT_tmp_251_319
	bit<16> MainControlT_tmp_253_320
	bit<16> MainControlT_tmp_254_321
	bit<64> MainControlT_tmp_256_322
	bit<64> MainControlT_tmp_258_323
	bit<64> MainControlT_tmp_260_324
	bit<8> MainControlT_tmp_262_325
	bit<8> MainControlT_tmp_263_326
	bit<8> MainControlT_tmp_264_327
	bit<8> MainControlT_tmp_267_328
	bit<8> MainControlT_tmp_268_329
	bit<8> MainControlT_tmp_269_330
	bit<8> MainControlT_tmp_272_331
	bit<8> MainControlT_tmp_273_332
	bit<16> MainControlT_tmp_275_333
	bit<16> MainControlT_tmp_277_334
	bit<16> MainControlT_tmp_278_335
	bit<64> MainControlT_tmp_281_336
	bit<64> MainControlT_tmp_283_337
	bit<16> MainControlT_tmp_284_338
	bit<16> MainControlT_tmp_285_339
	bit<16> MainControlT_tmp_286_340
	bit<16> MainControlT_tmp_289_341
	bit<16> MainControlT_tmp_290_342
	bit<16> MainControlT_tmp_291_343
	bit<16> MainControlT_tmp_294_344
	bit<16> MainControlT_tmp_295_345
	bit<64> MainControlT_tmp_297_346
	bit<16> MainControlT_tmp_299_347
	bit<16> MainControlT_tmp_301_348
	bit<16> MainControlT_tmp_302_349
	bit<64> MainControlT_tmp_304_350
	bit<64> MainControlT_tmp_306_351
	bit<64> MainControlT_tmp_308_352
	bit<64> MainControlT_tmp_310_353
	bit<64> MainControlT_tmp_313_354
	bit<64> MainControlT_tmp_317_355
	bit<64> MainControlT_tmp_319_356
	bit<64> MainControlT_tmp_321_357
}
header spill2 instanceof spill2_t

struct spill3_t {
	bit<64> MainControlT_tmp_324_358
	bit<64> MainControlT_tmp_326_359
	bit<64> MainControlT_tmp_328_360
	bit<64> MainControlT_tmp_329_361
	bit<64> MainControlT_tmp_330_362
	bit<64> MainControlT_tmp_331_363
	bit<64> MainControlT_tmp_332_364
	bit<64> MainControlT_tmp_333_365
	bit<64> MainControlT_tmp_334_366
	bit<32> MainControlT_tmp_335_367
	bit<32> MainControlT_tmp_336_368
	bit<32> MainControlT_tmp_338_369
	bit<32> MainControlT_tmp_339_370
	bit<8> MainControlT_tmp_341_371
	bit<8> MainControlT_tmp_342_372
	bit<16> MainControlT_tmp_343_373
	bit<16> MainControlT_tmp_344_374
	bit<16> MainControlT_tmp_345_375
	bit<16> MainControlT_tmp_346_376
	bit<16> MainControlT_tmp_347_377
	bit<32> MainControlT_tmp_348_378
	bit<32> MainControlT_tmp_349_379
	bit<32> MainControlT_tmp_350_380
	bit<32> MainControlT_tmp_351_381
	bit<32> MainControlT_tmp_352_382
	bit<32> MainControlT_tmp_353_383
	bit<32> MainControlT_tmp_354_384
	bit<32> MainControlT_tmp_355_385
	bit<32> MainControlT_tmp_356_386
	bit<32> MainControlT_tmp_359_387
	bit<32> MainControlT_tmp_360_388
	bit<32> MainControlT_tmp_361_389
	bit<32> MainControlT_tmp_362_390
	bit<32> MainControlT_tmp_363_391
	bit<32> MainControlT_tmp_364_392
	bit<32> MainControlT_tmp_367_393
	bit<32> MainControlT_tmp_368_394
	bit<32> MainControlT_tmp_369_395
	bit<32> MainControlT_tmp_370_396
	bit<32> MainControlT_tmp_371_397
	bit<32> MainControlT_tmp_374_398
	bit<8> MainControlT_tmp_375_399
	bit<8> MainControlT_tmp_376_400
	bit<8> MainControlT_tmp_378_401
	bit<8> MainControlT_tmp_380_402
	bit<8> MainControlT_tmp_381_403
	bit<16> MainControlT_tmp_383_404
	bit<16> MainControlT_tmp_385_405
	bit<16> MainControlT_tmp_386_406
	bit<32> MainControlT_tmp_391_407
	bit<16> MainControlT_tmp_393_408
	bit<16> MainControlT_tmp_395_409
	bit<16> MainControlT_tmp_396_410
	bit<32> MainControlT_tmp_402_411
	bit<16> MainControlT_tmp_404_412
	bit<16> MainControlT_tmp_406_413
	bit<16> MainControlT_tmp_407_414
	bit<32> MainControlT_tmp_409_415
	bit<32> MainControlT_tmp_410_416
	bit<32> MainControlT_tmp_411_417
	bit<32> MainControlT_tmp_412_418
	bit<32> MainControlT_tmp_413_419
	bit<32> MainControlT_tmp_419_420
	bit<32> MainControlT_tmp_425_421
	bit<32> MainControlT_tmp_427_422
	bit<32> MainControlT_tmp_428_423
	bit<32> MainControlT_tmp_429_424
}
header spill3 instanceof spill3_t

struct spill4_t {
	bit<32> MainControlT_tmp_430_425
	bit<32> MainControlT_tmp_431_426
	bit<8> MainControlT_tmp_433_427
	bit<8> MainControlT_tmp_434_428
	bit<8> MainControlT_tmp_435_429
	bit<8> MainControlT_tmp_438_430
	bit<8> MainControlT_tmp_439_431
	bit<8> MainControlT_tmp_440_432
	bit<8> MainControlT_tmp_443_433
	bit<8> MainControlT_tmp_444_434
	bit<16> MainControlT_tmp_446_435
	bit<16> MainControlT_tmp_448_436
	bit<16> MainControlT_tmp_449_437
	bit<32> MainControlT_tmp_451_438
	bit<32> MainControlT_tmp_453_439
	bit<32> MainControlT_tmp_454_440
	bit<32> MainControlT_tmp_455_441
	bit<32> MainControlT_tmp_456_442
	bit<32> MainControlT_tmp_457_443
	bit<32> MainControlT_tmp_458_444
	bit<8> MainControlT_tmp_459_445
	bit<8> MainControlT_tmp_460_446
	bit<16> MainControlT_tmp_461_447
	bit<16> MainControlT_tmp_462_448
	bit<16> MainControlT_tmp_463_449
	bit<16> MainControlT_tmp_464_450
	bit<16> MainControlT_tmp_465_451
	bit<8> MainControlT_tmp_467_452
	bit<8> MainControlT_tmp_469_453
	bit<8> MainControlT_tmp_470_454
	bit<16> MainControlT_tmp_471_455
	bit<16> MainControlT_tmp_472_456
	bit<16> MainControlT_tmp_474_457
	bit<32> MainControlT_tmp_476_458
	bit<32> MainControlT_tmp_478_459
	bit<32> MainControlT_tmp_480_460
	bit<32> MainControlT_tmp_482_461
	bit<32> MainControlT_tmp_484_462
	bit<32> MainControlT_tmp_486_463
	bit<32> MainControlT_tmp_488_464
	bit<32> MainControlT_tmp_490_465
	bit<32> MainControlT_tmp_497_471
	bit<32> MainControlT_tmp_499_472
	bit<16> MainControlT_length_473
	bit<16> MainControlT_old_ttl_and_tos_474
	bit<16> MainControlT_old_mss_475
	bit<64> aftrIngress_Facts_VerifyIpv4Checksum_sum_476
	bit<16> MainControlT_by_479
	bit<16> MainControlT_by_0_480
	bit<16> MainControlT_by_1_481
	bit<16> MainControlT_by_2_482
	bit<16> MainControlT_by_3_483
	bit<16> MainControlT_by_4_484
	bit<32> MainControlT_sum_485
	bit<32> MainControlT_sum_0_486
	bit<8> MainControlT_key_487
	bit<8> MainControlT_key_0_488
	bit<16> MainControlT_key_1_489
	bit<8> MainControlT_key_2_490
	bit<24> MainControlT_key_3_491
	bit<8> MainControlT_key_4_492
	bit<8> MainControlT_key_5_493
	bit<16> MainControlT_key_6_494
	bit<8> MainControlT_key_7_495
	bit<24> MainControlT_key_8_496
	bit<16> tmpMask_497
	bit<16> tmpMask_0_498
	bit<16> tmpMask_1_499
	bit<16> tmpMask_2_500
	bit<16> tmpMask_3_501
	bit<16> tmpMask_4_502
	bit<16> tmpMask_5_503
	bit<16> tmpMask_6_504
	bit<16> tmpxor_505
	bit<16> tmpxor_0_506
	bit<16> tmpxor_1_507
	bit<16> tmpxor_2_508
	bit<16> tmpxor_3_509
	bit<16> tmpxor_4_510
	bit<16> tmpxor_5_511
	bit<16> tmpxor_6_512
	bit<16> tmpxor_7_513
	bit<16> tmpxor_8_514
	bit<16> tmpxor_9_515
	bit<16> tmpxor_10_516
	bit<16> tmpxor_11_517
	bit<16> tmpxor_12_518
}
header spill4 instanceof spill4_t

metadata instanceof metadata_t

header src_128 instanceof _p4c_sandbox_header_t
header local_metadata__lookup_b454_128 instanceof _p4c_sandbox_header_t
regarray _ipv4_ingress_hits_0 size 0x1000 initval 0x0
regarray _ipv6_ingress_hits_0 size 0x1000 initval 0x0
regarray _verdicts_0_packets size 0x400 initval 0x0

regarray _verdicts_0_bytes size 0x400 initval 0x0
metarray _punt_meter_0 size 0x10
regarray _ipv4_egress_hits_0 size 0x1000 initval 0x0
regarray _ipv6_egress_hits_0 size 0x1000 initval 0x0
regarray _egress_denials_packets size 0x100 initval 0x0

regarray _egress_denials_bytes size 0x100 initval 0x0
regarray direction size 0x100 initval 0
action NoAction args none {
	return
}

action _receive args instanceof _receive_arg_t {
	mov m.local_metadata__origin63 t.origin
	return
}

action _refuse args instanceof _refuse_arg_t {
	mov m.local_metadata__origin63 t.origin
	mov m.local_metadata__reason64 t.reason
	return
}

action _configure args instanceof _configure_arg_t {
	mov m.local_metadata__settings_filter_bank19 t.filter_bank
	mov m.local_metadata__settings_hairpinning20 t.hairpinning
	mov m.local_metadata__settings_allow_icmp21 t.allow_icmp
	mov m.local_metadata__settings_echo_by_identifier22 t.echo_by_identifier
	mov m.local_metadata__settings_decrement_ttl23 t.decrement_ttl
	mov m.local_metadata__settings_verify_ipv4_checksum24 t.verify_ipv4_checksum
	mov m.local_metadata__settings_verify_icmp_checksum25 t.verify_icmp_checksum
	mov m.local_metadata__settings_propagate_ecn26 t.propagate_ecn
	mov m.local_metadata__settings_hash_flow_label27 t.hash_flow_label
	mov m.local_metadata__settings_check_mac28 t.check_mac
	mov m.local_metadata__settings_mac29 t.mac
	mov m.local_metadata__settings_own_ipv430 t.own_ipv4
	mov m.local_metadata__settings_max_length31 t.max_length
	mov m.local_metadata__settings_max_mss32 t.max_mss
	mov m.local_metadata__settings_flow_label33 t.flow_label
	return
}

action _to_subscriber args instanceof _to_subscriber_arg_t {
	mov m.local_metadata__destination_found57 0x1
	mov m.local_metadata__destination_port_mask58 t.port_mask
	mov m.local_metadata__destination_first_port59 t.first_port
	return
}

action _from_subscriber args instanceof _from_subscriber_arg_t {
	mov m.local_metadata__source_found60 0x1
	mov m.local_metadata__source_port_mask61 t.port_mask
	mov m.local_metadata__source_first_port62 t.first_port
	return
}

action _arrived_at args instanceof _arrived_at_arg_t {
	mov m.local_metadata__lookup_arrived_br56 t.br
	return
}

action _bind args instanceof _bind_arg_t {
	mov m.local_metadata__lookup_b454 t.b4
	mov m.local_metadata__lookup_br55 t.br
	return
}

action _ipv4_ingress_permit args instanceof _ipv4_ingress_permit_arg_t {
	mov h.spill4.MainControlT_tmp_476_458 m.local_metadata__target_frame_length18
	regadd _ipv4_ingress_hits_0 t.row 1
	return
}

action _ipv4_ingress_deny args instanceof _ipv4_ingress_deny_arg_t {
	mov h.spill4.MainControlT_tmp_478_459 m.local_metadata__target_frame_length18
	regadd _ipv4_ingress_hits_0 t.row 1
	mov m.local_metadata__denied68 0x1
	return
}

action _ipv6_ingress_permit args instanceof _ipv6_ingress_permit_arg_t {
	mov h.spill4.MainControlT_tmp_480_460 m.local_metadata__target_frame_length18
	regadd _ipv6_ingress_hits_0 t.row 1
	return
}

action _ipv6_ingress_deny args instanceof _ipv6_ingress_deny_arg_t {
	mov h.spill4.MainControlT_tmp_482_461 m.local_metadata__target_frame_length18
	regadd _ipv6_ingress_hits_0 t.row 1
	mov m.local_metadata__denied68 0x1
	return
}

action _send_from args instanceof _send_from_arg_t {
	mov h.ipv6.src t.address
	return
}

action _forward args instanceof _forward_arg_t {
	mov m.local_metadata__egress_port66 t.port
	mov h.ethernet.src t.src
	mov h.ethernet.dst t.dst
	invalidate h.reentry
	return
}

action _send args instanceof _send_arg_t {
	mov m.local_metadata__egress_port66 t.port
	invalidate h.reentry
	return
}

action _hairpin args instanceof _hairpin_arg_t {
	mov m.local_metadata__egress_port66 t.port
	validate h.reentry
	validate h.reentry
	mov h.reentry.unused_0 0x0
	mov h.reentry.unused_1 0x0
	mov h.reentry.quoted_port 0x0
	mov h.reentry.side 0x2
	mov h.reentry.step 0x1
	mov h.reentry.ether_type 0x88B5
	return
}

action _punt args instanceof _punt_arg_t {
	mov m.local_metadata__egress_port66 t.port
	mov m.local_metadata__punt_class67 t.class
	invalidate h.reentry
	validate h.punt
	mov h.spill2.MainControlT_tmp_198_286 h.punt.unused_reason
	and h.spill2.MainControlT_tmp_198_286 0x1F
	mov h.punt.unused_reason h.spill2.MainControlT_tmp_198_286
	or h.punt.unused_reason 0x0
	mov h.spill2.MainControlT_tmp_199_287 h.punt.unused_reason
	and h.spill2.MainControlT_tmp_199_287 0xE0
	mov h.spill2.MainControlT_tmp_201_288 m.local_metadata__reason64
	and h.spill2.MainControlT_tmp_201_288 0x1F
	mov h.punt.unused_reason h.spill2.MainControlT_tmp_199_287
	or h.punt.unused_reason h.spill2.MainControlT_tmp_201_288
	mov h.punt.side m.local_metadata__parsed_side0
	return
}

action _punt_finished args instanceof _punt_finished_arg_t {
	mov h.ethernet.src t.src
	mov h.ethernet.dst t.dst
	mov m.local_metadata__egress_port66 t.port
	mov m.local_metadata__punt_class67 t.class
	invalidate h.reentry
	validate h.punt
	mov h.spill2.MainControlT_tmp_202_289 h.punt.unused_reason
	and h.spill2.MainControlT_tmp_202_289 0x1F
	mov h.punt.unused_reason h.spill2.MainControlT_tmp_202_289
	or h.punt.unused_reason 0x0
	mov h.spill2.MainControlT_tmp_203_290 h.punt.unused_reason
	and h.spill2.MainControlT_tmp_203_290 0xE0
	mov h.spill2.MainControlT_tmp_205_291 m.local_metadata__reason64
	and h.spill2.MainControlT_tmp_205_291 0x1F
	mov h.punt.unused_reason h.spill2.MainControlT_tmp_203_290
	or h.punt.unused_reason h.spill2.MainControlT_tmp_205_291
	mov h.punt.side m.local_metadata__parsed_side0
	return
}

action _discard args none {
	mov m.local_metadata__outcome65 0x1
	return
}

action _ipv4_egress_permit args instanceof _ipv4_egress_permit_arg_t {
	mov h.spill4.MainControlT_tmp_484_462 m.local_metadata__target_frame_length18
	regadd _ipv4_egress_hits_0 t.row 1
	return
}

action _ipv4_egress_deny args instanceof _ipv4_egress_deny_arg_t {
	mov h.spill4.MainControlT_tmp_486_463 m.local_metadata__target_frame_length18
	regadd _ipv4_egress_hits_0 t.row 1
	mov m.local_metadata__denied68 0x1
	return
}

action _ipv6_egress_permit args instanceof _ipv6_egress_permit_arg_t {
	mov h.spill4.MainControlT_tmp_488_464 m.local_metadata__target_frame_length18
	regadd _ipv6_egress_hits_0 t.row 1
	return
}

action _ipv6_egress_deny args instanceof _ipv6_egress_deny_arg_t {
	mov h.spill4.MainControlT_tmp_490_465 m.local_metadata__target_frame_length18
	regadd _ipv6_egress_hits_0 t.row 1
	mov m.local_metadata__denied68 0x1
	return
}

action _leave_0 args instanceof _leave_0_arg_t {
	mov m.local_metadata__settings_filter_bank19 t.filter_bank
	mov m.local_metadata__settings_tagged34 t.tag
	mov m.local_metadata__settings_vlan_id35 t.vlan
	return
}

table _arrival_0 {
	key {
		h.key0.field0 exact
		h.key0.field1 exact
		h.key0.field2 exact
		h.key0.field3 exact
		h.key0.field4 exact
	}
	actions {
		_receive
		_refuse
	}
	default_action _refuse args origin 0x0 reason 0x14 const
	size 0x40
}

table _settings_0 {
	key {
		h.key1.field0 exact
	}
	actions {
		_configure
		NoAction @defaultonly
	}
	default_action NoAction args none const
	size 0x2
}

table _destinations_0 {
	key {
		h.ipv4.dst exact
	}
	actions {
		_to_subscriber
		NoAction @defaultonly
	}
	default_action NoAction args none const
	size 0x10000
}

table _sources_0 {
	key {
		h.ipv4.src exact
	}
	actions {
		_from_subscriber
		NoAction @defaultonly
	}
	default_action NoAction args none const
	size 0x10000
}

table _br_indices_0 {
	key {
		h.ipv6.dst exact
	}
	actions {
		_arrived_at
		NoAction @defaultonly
	}
	default_action NoAction args none const
	size 0x200
}

table _softwires_0 {
	key {
		h.key2.field0 exact
		h.key2.field1 exact
		h.key2.field2 exact
	}
	actions {
		_bind
		NoAction @defaultonly
	}
	default_action NoAction args none const
	size 0x40000
}

table _ipv4_ingress_acl_1 {
	key {
		h.key3.field0 exact
		h.key3.field1 wildcard
		h.key3.field2 wildcard
		h.key3.field3 wildcard
		h.key3.field4 wildcard
		h.key3.field5 wildcard
		h.key3.field6 wildcard
		h.key3.field7 wildcard
		h.key3.field8 wildcard
		h.key3.field9 wildcard
		h.key3.field10 wildcard
		h.key3.field11 wildcard
		h.key3.field12 wildcard
		h.key3.field13 wildcard
		h.key3.field14 wildcard
		h.key3.field15 wildcard
		h.key3.field16 wildcard
		h.key3.field17 wildcard
		h.key3.field18 wildcard
		h.key3.field19 wildcard
		h.key3.field20 wildcard
		h.key3.field21 wildcard
	}
	actions {
		_ipv4_ingress_permit
		_ipv4_ingress_deny
		NoAction @defaultonly
	}
	default_action NoAction args none const
	size 0x1000
}

table _ipv6_ingress_acl_1 {
	key {
		h.key4.field0 exact
		h.key4.field1 wildcard
		h.key4.field2 wildcard
		h.key4.field3 wildcard
		h.key4.field4 wildcard
		h.key4.field5 wildcard
		h.key4.field6 wildcard
		h.key4.field7 wildcard
		h.key4.field8 wildcard
		h.key4.field9 wildcard
		h.key4.field10 wildcard
		h.key4.field11 wildcard
		h.key4.field12 wildcard
	}
	actions {
		_ipv6_ingress_permit
		_ipv6_ingress_deny
		NoAction @defaultonly
	}
	default_action NoAction args none const
	size 0x1000
}

table _br_addresses_0 {
	key {
		h.key5.field0 exact
	}
	actions {
		_send_from
		NoAction @defaultonly
	}
	default_action NoAction args none const
	size 0x200
}

table _dispatch_0 {
	key {
		h.key6.field0 exact
	}
	actions {
		_forward
		_send
		_hairpin
		_punt
		_punt_finished
		_discard @defaultonly
	}
	default_action _discard args none const
	size 0x20
}

table _ipv4_egress_acl_0 {
	key {
		h.key7.field0 exact
		h.key7.field1 wildcard
		h.key7.field2 wildcard
		h.key7.field3 wildcard
		h.key7.field4 wildcard
		h.key7.field5 wildcard
		h.key7.field6 wildcard
		h.key7.field7 wildcard
		h.key7.field8 wildcard
		h.key7.field9 wildcard
		h.key7.field10 wildcard
		h.key7.field11 wildcard
		h.key7.field12 wildcard
		h.key7.field13 wildcard
		h.key7.field14 wildcard
		h.key7.field15 wildcard
		h.key7.field16 wildcard
		h.key7.field17 wildcard
		h.key7.field18 wildcard
		h.key7.field19 wildcard
		h.key7.field20 wildcard
		h.key7.field21 wildcard
	}
	actions {
		_ipv4_egress_permit
		_ipv4_egress_deny
		NoAction @defaultonly
	}
	default_action NoAction args none const
	size 0x1000
}

table _ipv6_egress_acl_0 {
	key {
		h.key8.field0 exact
		h.key8.field1 wildcard
		h.key8.field2 wildcard
		h.key8.field3 wildcard
		h.key8.field4 wildcard
		h.key8.field5 wildcard
		h.key8.field6 wildcard
		h.key8.field7 wildcard
		h.key8.field8 wildcard
		h.key8.field9 wildcard
		h.key8.field10 wildcard
		h.key8.field11 wildcard
		h.key8.field12 wildcard
	}
	actions {
		_ipv6_egress_permit
		_ipv6_egress_deny
		NoAction @defaultonly
	}
	default_action NoAction args none const
	size 0x1000
}

table _departure {
	key {
		h.key9.field0 exact
	}
	actions {
		_leave_0
		NoAction @defaultonly
	}
	default_action NoAction args none const
	size 0x2
}

apply {
	rx m.pna_main_input_metadata_input_port
	jmpeq PARSE_CLEAR m.pna_main_parser_input_metadata_input_port 0x0
	mov m.local_metadata__parsed_side0 0x0
	mov m.local_metadata__parsed_step1 0x0
	mov m.local_metadata__parsed_vlan_id2 0x0
	mov m.local_metadata__parsed_has_network3 0x0
	mov m.local_metadata__parsed_has_ipv64 0x0
	mov m.local_metadata__parsed_has_ports5 0x0
	mov m.local_metadata__parsed_src_port6 0x0
	mov m.local_metadata__parsed_dst_port7 0x0
	mov m.local_metadata__parsed_ipv4_header_length8 0x0
	mov m.local_metadata__parsed_transport_length9 0x0
	mov m.local_metadata__parsed_ipv6_options_length10 0x0
	mov m.local_metadata__parsed_ipv4_src11 0x0
	mov m.local_metadata__parsed_ipv4_dst12 0x0
	mov m.local_metadata__parsed_ipv6_payload13 0x0
	mov m.local_metadata__target_ingress_port14 0x0
	mov m.local_metadata__target_truncated15 0x0
	mov m.local_metadata__target_ipv4_checksum_bad16 0x0
	mov m.local_metadata__target_icmp_checksum_good17 0x0
	mov m.local_metadata__target_frame_length18 0x0
	mov m.local_metadata__settings_filter_bank19 0x0
	mov m.local_metadata__settings_hairpinning20 0x0
	mov m.local_metadata__settings_allow_icmp21 0x0
	mov m.local_metadata__settings_echo_by_identifier22 0x0
	mov m.local_metadata__settings_decrement_ttl23 0x0
	mov m.local_metadata__settings_verify_ipv4_checksum24 0x0
	mov m.local_metadata__settings_verify_icmp_checksum25 0x0
	mov m.local_metadata__settings_propagate_ecn26 0x0
	mov m.local_metadata__settings_hash_flow_label27 0x0
	mov m.local_metadata__settings_check_mac28 0x0
	mov m.local_metadata__settings_mac29 0x0
	mov m.local_metadata__settings_own_ipv430 0x0
	mov m.local_metadata__settings_max_length31 0x0
	mov m.local_metadata__settings_max_mss32 0x0
	mov m.local_metadata__settings_flow_label33 0x0
	mov m.local_metadata__settings_tagged34 0x0
	mov m.local_metadata__settings_vlan_id35 0x0
	mov m.local_metadata__facts_fragment36 0x0
	mov m.local_metadata__facts_other_mac37 0x0
	mov m.local_metadata__facts_group_mac38 0x0
	mov m.local_metadata__facts_to_us39 0x0
	mov m.local_metadata__facts_parsed_length40 0x0
	mov m.local_metadata__facts_inner_room41 0x0
	mov m.local_metadata__facts_missing42 0x0
	mov m.local_metadata__facts_overhang43 0x0
	mov m.local_metadata__facts_over_mtu44 0x0
	mov m.local_metadata__facts_over_mss45 0x0
	mov m.local_metadata__facts_ipv6_start46 0x0
	mov m.local_metadata__lookup_address47 0x0
	mov m.local_metadata__lookup_port48 0x0
	mov m.local_metadata__lookup_has_port49 0x0
	mov m.local_metadata__lookup_masked_port50 0x0
	mov m.local_metadata__lookup_port_mask51 0x0
	mov m.local_metadata__lookup_first_port52 0x0
	mov m.local_metadata__lookup_foreign_port53 0x0
	mov m.local_metadata__lookup_br55 0x0
	mov m.local_metadata__lookup_arrived_br56 0x0
	mov m.local_metadata__destination_found57 0x0
	mov m.local_metadata__destination_port_mask58 0x0
	mov m.local_metadata__destination_first_port59 0x0
	mov m.local_metadata__source_found60 0x0
	mov m.local_metadata__source_port_mask61 0x0
	mov m.local_metadata__source_first_port62 0x0
	mov m.local_metadata__origin63 0x0
	mov m.local_metadata__reason64 0x0
	mov m.local_metadata__outcome65 0x0
	mov m.local_metadata__egress_port66 0x0
	mov m.local_metadata__punt_class67 0x0
	mov m.local_metadata__denied68 0x0
	mov m.local_metadata__needs_softwire69 0x0
	mov m.local_metadata__rewritten70 0x0
	mov m.local_metadata__clamped71 0x0
	jmp PARSE_FRAME
	PARSE_CLEAR :	mov m.local_metadata__parsed_side0 0x0
	mov m.local_metadata__parsed_step1 0x0
	mov m.local_metadata__parsed_vlan_id2 0x0
	mov m.local_metadata__parsed_has_network3 0x0
	mov m.local_metadata__parsed_has_ipv64 0x0
	mov m.local_metadata__parsed_has_ports5 0x0
	mov m.local_metadata__parsed_src_port6 0x0
	mov m.local_metadata__parsed_dst_port7 0x0
	mov m.local_metadata__parsed_ipv4_header_length8 0x0
	mov m.local_metadata__parsed_transport_length9 0x0
	mov m.local_metadata__parsed_ipv6_options_length10 0x0
	mov m.local_metadata__parsed_ipv4_src11 0x0
	mov m.local_metadata__parsed_ipv4_dst12 0x0
	mov m.local_metadata__parsed_ipv6_payload13 0x0
	mov m.local_metadata__target_ingress_port14 0x0
	mov m.local_metadata__target_truncated15 0x0
	mov m.local_metadata__target_ipv4_checksum_bad16 0x0
	mov m.local_metadata__target_icmp_checksum_good17 0x0
	mov m.local_metadata__target_frame_length18 0x0
	mov m.local_metadata__settings_filter_bank19 0x0
	mov m.local_metadata__settings_hairpinning20 0x0
	mov m.local_metadata__settings_allow_icmp21 0x0
	mov m.local_metadata__settings_echo_by_identifier22 0x0
	mov m.local_metadata__settings_decrement_ttl23 0x0
	mov m.local_metadata__settings_verify_ipv4_checksum24 0x0
	mov m.local_metadata__settings_verify_icmp_checksum25 0x0
	mov m.local_metadata__settings_propagate_ecn26 0x0
	mov m.local_metadata__settings_hash_flow_label27 0x0
	mov m.local_metadata__settings_check_mac28 0x0
	mov m.local_metadata__settings_mac29 0x0
	mov m.local_metadata__settings_own_ipv430 0x0
	mov m.local_metadata__settings_max_length31 0x0
	mov m.local_metadata__settings_max_mss32 0x0
	mov m.local_metadata__settings_flow_label33 0x0
	mov m.local_metadata__settings_tagged34 0x0
	mov m.local_metadata__settings_vlan_id35 0x0
	mov m.local_metadata__facts_fragment36 0x0
	mov m.local_metadata__facts_other_mac37 0x0
	mov m.local_metadata__facts_group_mac38 0x0
	mov m.local_metadata__facts_to_us39 0x0
	mov m.local_metadata__facts_parsed_length40 0x0
	mov m.local_metadata__facts_inner_room41 0x0
	mov m.local_metadata__facts_missing42 0x0
	mov m.local_metadata__facts_overhang43 0x0
	mov m.local_metadata__facts_over_mtu44 0x0
	mov m.local_metadata__facts_over_mss45 0x0
	mov m.local_metadata__facts_ipv6_start46 0x0
	mov m.local_metadata__lookup_address47 0x0
	mov m.local_metadata__lookup_port48 0x0
	mov m.local_metadata__lookup_has_port49 0x0
	mov m.local_metadata__lookup_masked_port50 0x0
	mov m.local_metadata__lookup_port_mask51 0x0
	mov m.local_metadata__lookup_first_port52 0x0
	mov m.local_metadata__lookup_foreign_port53 0x0
	mov m.local_metadata__lookup_br55 0x0
	mov m.local_metadata__lookup_arrived_br56 0x0
	mov m.local_metadata__destination_found57 0x0
	mov m.local_metadata__destination_port_mask58 0x0
	mov m.local_metadata__destination_first_port59 0x0
	mov m.local_metadata__source_found60 0x0
	mov m.local_metadata__source_port_mask61 0x0
	mov m.local_metadata__source_first_port62 0x0
	mov m.local_metadata__origin63 0x0
	mov m.local_metadata__reason64 0x0
	mov m.local_metadata__outcome65 0x0
	mov m.local_metadata__egress_port66 0x0
	mov m.local_metadata__punt_class67 0x0
	mov m.local_metadata__denied68 0x0
	mov m.local_metadata__needs_softwire69 0x0
	mov m.local_metadata__rewritten70 0x0
	mov m.local_metadata__clamped71 0x0
	PARSE_FRAME :	invalidate h.punt
	invalidate h.reentry
	invalidate h.ethernet
	invalidate h.vlan
	invalidate h.ether_type
	invalidate h.arp
	invalidate h.ipv6
	invalidate h.encap_limit
	invalidate h.ipv4
	invalidate h.options_4
	invalidate h.options_8
	invalidate h.options_16
	invalidate h.options_32
	invalidate h.transport
	invalidate h.tcp
	invalidate h.tcp_option
	lookahead h.MainParserT_parser_LwaftrPars1
	jmpeq PARSE_LWAFTRPARSER_REENTRY h.MainParserT_parser_LwaftrPars1.ether_type 0x88B5
	jmpeq PARSE_LWAFTRPARSER_TAGGED h.MainParserT_parser_LwaftrPars1.ether_type 0x8100
	jmpeq PARSE_LWAFTRPARSER_UNTAGGED_IPV6 h.MainParserT_parser_LwaftrPars1.ether_type 0x86DD
	jmp PARSE_LWAFTRPARSER_UNTAGGED
	PARSE_LWAFTRPARSER_UNTAGGED_IPV6 :	extract h.ethernet
	jmp PARSE_LWAFTRPARSER_IPV6_SIDE
	PARSE_LWAFTRPARSER_TAGGED :	extract h.ethernet
	extract h.vlan
	mov h.spill0.MainParserT_parser_tmp_9_142 h.vlan.priority_id
	and h.spill0.MainParserT_parser_tmp_9_142 0xFFF
	mov h.spill0.MainParserT_parser_tmp_10_143 h.spill0.MainParserT_parser_tmp_9_142
	and h.spill0.MainParserT_parser_tmp_10_143 0xFFF
	mov m.local_metadata__parsed_vlan_id2 h.spill0.MainParserT_parser_tmp_10_143
	lookahead h.MainParserT_parser_lookahead_4
	jmpeq PARSE_LWAFTRPARSER_IPV6_SIDE h.MainParserT_parser_lookahead_4.f 0x86DD
	jmp PARSE_LWAFTRPARSER_ETHER_TYPE
	PARSE_LWAFTRPARSER_IPV6_SIDE :	extract h.ether_type
	mov m.local_metadata__parsed_side0 0x1
	jmp PARSE_LWAFTRPARSER_IPV6
	PARSE_LWAFTRPARSER_REENTRY :	extract h.reentry
	mov m.local_metadata__parsed_side0 h.reentry.side
	mov m.local_metadata__parsed_step1 h.reentry.step
	PARSE_LWAFTRPARSER_UNTAGGED :	extract h.ethernet
	PARSE_LWAFTRPARSER_ETHER_TYPE :	extract h.ether_type
	jmpeq PARSE_LWAFTRPARSER_IPV4 h.ether_type.value 0x800
	jmpeq PARSE_LWAFTRPARSER_IPV6 h.ether_type.value 0x86DD
	jmpeq PARSE_LWAFTRPARSER_ARP h.ether_type.value 0x806
	jmp PARSE_FRAME_0
	PARSE_LWAFTRPARSER_IPV6 :	extract h.ipv6
	mov m.local_metadata__parsed_has_ipv64 0x1
	lookahead h.MainParserT_parser_lookahead_3
	mov m.local_metadata__parsed_ipv6_payload13 h.MainParserT_parser_lookahead_3.f
	mov h.spill0.MainParserT_parser_tmp_6_139 h.ipv6.version_traffic_class_flow_la0
	shr h.spill0.MainParserT_parser_tmp_6_139 0x1C
	mov h.spill0.MainParserT_parser_tmp_7_140 h.spill0.MainParserT_parser_tmp_6_139
	and h.spill0.MainParserT_parser_tmp_7_140 0xF
	mov h.spill0.MainParserT_parser_tmp_8_141 h.spill0.MainParserT_parser_tmp_7_140
	and h.spill0.MainParserT_parser_tmp_8_141 0xF
	mov h.spill0.MainParserT_parser_tmp_14_147 h.spill0.MainParserT_parser_tmp_8_141
	jmpneq PARSE_LWAFTRPARSER_IPV6_0 h.spill0.MainParserT_parser_tmp_14_147 0x6
	jmpneq PARSE_LWAFTRPARSER_IPV6_0 h.ipv6.next_header 0x4
	jmp PARSE_LWAFTRPARSER_IPV4
	PARSE_LWAFTRPARSER_IPV6_0 :	jmpneq PARSE_LWAFTRPARSER_IPV6_1 h.spill0.MainParserT_parser_tmp_14_147 0x6
	jmpneq PARSE_LWAFTRPARSER_IPV6_1 h.ipv6.next_header 0x3C
	jmp PARSE_LWAFTRPARSER_DESTINATION_OPTIONS
	PARSE_LWAFTRPARSER_IPV6_1 :	jmpneq PARSE_LWAFTRPARSER_IPV6_2 h.spill0.MainParserT_parser_tmp_14_147 0x6
	jmpneq PARSE_LWAFTRPARSER_IPV6_2 h.ipv6.next_header 0x6
	jmp PARSE_LWAFTRPARSER_IPV6_TCP
	PARSE_LWAFTRPARSER_IPV6_2 :	jmpneq PARSE_FRAME_0 h.spill0.MainParserT_parser_tmp_14_147 0x6
	jmp PARSE_LWAFTRPARSER_IPV6_OTHER
	jmp PARSE_FRAME_0
	PARSE_LWAFTRPARSER_IPV6_TCP :	mov m.local_metadata__parsed_has_network3 0x1
	extract h.transport
	extract h.tcp
	jmp PARSE_FRAME_0
	PARSE_LWAFTRPARSER_DESTINATION_OPTIONS :	lookahead h.MainParserT_parser_lookahead_2
	jmpeq PARSE_LWAFTRPARSER_ENCAP_LIMIT h.MainParserT_parser_lookahead_2.f 0x4000401
	PARSE_LWAFTRPARSER_IPV6_OTHER :	mov m.local_metadata__parsed_has_network3 0x1
	jmp PARSE_FRAME_0
	PARSE_LWAFTRPARSER_ENCAP_LIMIT :	extract h.encap_limit
	mov m.local_metadata__parsed_ipv6_options_length10 0x8
	PARSE_LWAFTRPARSER_IPV4 :	extract h.ipv4
	mov m.local_metadata__parsed_ipv4_src11 h.ipv4.src
	mov m.local_metadata__parsed_ipv4_dst12 h.ipv4.dst
	mov h.spill0.MainParserT_parser_tmp_1_134 h.ipv4.version_ihl
	shr h.spill0.MainParserT_parser_tmp_1_134 0x4
	mov h.spill0.MainParserT_parser_tmp_2_135 h.spill0.MainParserT_parser_tmp_1_134
	and h.spill0.MainParserT_parser_tmp_2_135 0xF
	mov h.spill0.MainParserT_parser_tmp_3_136 h.spill0.MainParserT_parser_tmp_2_135
	and h.spill0.MainParserT_parser_tmp_3_136 0xF
	mov h.spill0.MainParserT_parser_tmp_12_145 h.spill0.MainParserT_parser_tmp_3_136
	mov h.spill0.MainParserT_parser_tmp_4_137 h.ipv4.version_ihl
	and h.spill0.MainParserT_parser_tmp_4_137 0xF
	mov h.spill0.MainParserT_parser_tmp_5_138 h.spill0.MainParserT_parser_tmp_4_137
	and h.spill0.MainParserT_parser_tmp_5_138 0xF
	mov h.spill0.MainParserT_parser_tmp_13_146 h.spill0.MainParserT_parser_tmp_5_138
	jmpneq PARSE_LWAFTRPARSER_IPV4_1 h.spill0.MainParserT_parser_tmp_12_145 0x4
	jmpneq PARSE_LWAFTRPARSER_IPV4_1 h.spill0.MainParserT_parser_tmp_13_146 0x5
	jmp PARSE_LWAFTRPARSER_IPV4PARSER_IHL
	PARSE_LWAFTRPARSER_IPV4_1 :	jmpneq PARSE_LWAFTRPARSER_IPV4_2 h.spill0.MainParserT_parser_tmp_12_145 0x4
	jmpneq PARSE_LWAFTRPARSER_IPV4_2 h.spill0.MainParserT_parser_tmp_13_146 0x6
	jmp PARSE_LWAFTRPARSER_IPV4PARSER_IHL_0
	PARSE_LWAFTRPARSER_IPV4_2 :	jmpneq PARSE_LWAFTRPARSER_IPV4_3 h.spill0.MainParserT_parser_tmp_12_145 0x4
	jmpneq PARSE_LWAFTRPARSER_IPV4_3 h.spill0.MainParserT_parser_tmp_13_146 0x7
	jmp PARSE_LWAFTRPARSER_IPV4PARSER_IHL_1
	PARSE_LWAFTRPARSER_IPV4_3 :	jmpneq PARSE_LWAFTRPARSER_IPV4_4 h.spill0.MainParserT_parser_tmp_12_145 0x4
	jmpneq PARSE_LWAFTRPARSER_IPV4_4 h.spill0.MainParserT_parser_tmp_13_146 0x8
	jmp PARSE_LWAFTRPARSER_IPV4PARSER_IHL_2
	PARSE_LWAFTRPARSER_IPV4_4 :	jmpneq PARSE_LWAFTRPARSER_IPV4_5 h.spill0.MainParserT_parser_tmp_12_145 0x4
	jmpneq PARSE_LWAFTRPARSER_IPV4_5 h.spill0.MainParserT_parser_tmp_13_146 0x9
	jmp PARSE_LWAFTRPARSER_IPV4PARSER_IHL_3
	PARSE_LWAFTRPARSER_IPV4_5 :	jmpneq PARSE_LWAFTRPARSER_IPV4_6 h.spill0.MainParserT_parser_tmp_12_145 0x4
	jmpneq PARSE_LWAFTRPARSER_IPV4_6 h.spill0.MainParserT_parser_tmp_13_146 0xA
	jmp PARSE_LWAFTRPARSER_IPV4PARSER_IHL_4
	PARSE_LWAFTRPARSER_IPV4_6 :	jmpneq PARSE_LWAFTRPARSER_IPV4_7 h.spill0.MainParserT_parser_tmp_12_145 0x4
	jmpneq PARSE_LWAFTRPARSER_IPV4_7 h.spill0.MainParserT_parser_tmp_13_146 0xB
	jmp PARSE_LWAFTRPARSER_IPV4PARSER_IHL_5
	PARSE_LWAFTRPARSER_IPV4_7 :	jmpneq PARSE_LWAFTRPARSER_IPV4_8 h.spill0.MainParserT_parser_tmp_12_145 0x4
	jmpneq PARSE_LWAFTRPARSER_IPV4_8 h.spill0.MainParserT_parser_tmp_13_146 0xC
	jmp PARSE_LWAFTRPARSER_IPV4PARSER_IHL_6
	PARSE_LWAFTRPARSER_IPV4_8 :	jmpneq PARSE_LWAFTRPARSER_IPV4_9 h.spill0.MainParserT_parser_tmp_12_145 0x4
	jmpneq PARSE_LWAFTRPARSER_IPV4_9 h.spill0.MainParserT_parser_tmp_13_146 0xD
	jmp PARSE_LWAFTRPARSER_IPV4PARSER_IHL_7
	PARSE_LWAFTRPARSER_IPV4_9 :	jmpneq PARSE_LWAFTRPARSER_IPV4_10 h.spill0.MainParserT_parser_tmp_12_145 0x4
	jmpneq PARSE_LWAFTRPARSER_IPV4_10 h.spill0.MainParserT_parser_tmp_13_146 0xE
	jmp PARSE_LWAFTRPARSER_IPV4PARSER_IHL_8
	PARSE_LWAFTRPARSER_IPV4_10 :	jmpneq PARSE_FRAME_0 h.spill0.MainParserT_parser_tmp_12_145 0x4
	jmpneq PARSE_FRAME_0 h.spill0.MainParserT_parser_tmp_13_146 0xF
	jmp PARSE_LWAFTRPARSER_IPV4PARSER_IHL_9
	jmp PARSE_FRAME_0
	PARSE_LWAFTRPARSER_IPV4PARSER_IHL_9 :	mov m.local_metadata__parsed_ipv4_header_length8 0x3C
	extract h.options_8
	jmp PARSE_LWAFTRPARSER_IPV4PARSER_OPTIONS_2
	PARSE_LWAFTRPARSER_IPV4PARSER_IHL_8 :	mov m.local_metadata__parsed_ipv4_header_length8 0x38
	extract h.options_4
	jmp PARSE_LWAFTRPARSER_IPV4PARSER_OPTIONS_2
	PARSE_LWAFTRPARSER_IPV4PARSER_IHL_7 :	mov m.local_metadata__parsed_ipv4_header_length8 0x34
	PARSE_LWAFTRPARSER_IPV4PARSER_OPTIONS_2 :	extract h.options_16
	extract h.options_32
	jmp PARSE_LWAFTRPARSER_IPV4PARSER_IPV4_PAYLOAD
	PARSE_LWAFTRPARSER_IPV4PARSER_IHL_6 :	mov m.local_metadata__parsed_ipv4_header_length8 0x30
	extract h.options_4
	jmp PARSE_LWAFTRPARSER_IPV4PARSER_OPTIONS_1
	PARSE_LWAFTRPARSER_IPV4PARSER_IHL_5 :	mov m.local_metadata__parsed_ipv4_header_length8 0x2C
	PARSE_LWAFTRPARSER_IPV4PARSER_OPTIONS_1 :	extract h.options_8
	jmp PARSE_LWAFTRPARSER_IPV4PARSER_OPTIONS_0
	PARSE_LWAFTRPARSER_IPV4PARSER_IHL_4 :	mov m.local_metadata__parsed_ipv4_header_length8 0x28
	extract h.options_4
	jmp PARSE_LWAFTRPARSER_IPV4PARSER_OPTIONS_0
	PARSE_LWAFTRPARSER_IPV4PARSER_IHL_3 :	mov m.local_metadata__parsed_ipv4_header_length8 0x24
	PARSE_LWAFTRPARSER_IPV4PARSER_OPTIONS_0 :	extract h.options_16
	jmp PARSE_LWAFTRPARSER_IPV4PARSER_IPV4_PAYLOAD
	PARSE_LWAFTRPARSER_IPV4PARSER_IHL_2 :	mov m.local_metadata__parsed_ipv4_header_length8 0x20
	extract h.options_4
	jmp PARSE_LWAFTRPARSER_IPV4PARSER_OPTIONS
	PARSE_LWAFTRPARSER_IPV4PARSER_IHL_1 :	mov m.local_metadata__parsed_ipv4_header_length8 0x1C
	PARSE_LWAFTRPARSER_IPV4PARSER_OPTIONS :	extract h.options_8
	jmp PARSE_LWAFTRPARSER_IPV4PARSER_IPV4_PAYLOAD
	PARSE_LWAFTRPARSER_IPV4PARSER_IHL_0 :	mov m.local_metadata__parsed_ipv4_header_length8 0x18
	extract h.options_4
	jmp PARSE_LWAFTRPARSER_IPV4PARSER_IPV4_PAYLOAD
	PARSE_LWAFTRPARSER_IPV4PARSER_IHL :	mov m.local_metadata__parsed_ipv4_header_length8 0x14
	PARSE_LWAFTRPARSER_IPV4PARSER_IPV4_PAYLOAD :	mov m.local_metadata__parsed_has_network3 0x1
	mov h.spill0.MainParserT_parser_tmp_132 h.ipv4.flags_fragment
	and h.spill0.MainParserT_parser_tmp_132 0x3FFF
	mov h.spill0.MainParserT_parser_tmp_0_133 h.spill0.MainParserT_parser_tmp_132
	and h.spill0.MainParserT_parser_tmp_0_133 0x3FFF
	mov h.spill0.MainParserT_parser_tmp_11_144 h.spill0.MainParserT_parser_tmp_0_133
	mov h.spill4.tmpMask_497 h.spill0.MainParserT_parser_tmp_11_144
	and h.spill4.tmpMask_497 0x1FFF
	jmpneq PARSE_LWAFTRPARSER_IPV4PARSER_IPV4_PAYLOAD_0 h.spill4.tmpMask_497 0x0
	jmpneq PARSE_LWAFTRPARSER_IPV4PARSER_IPV4_PAYLOAD_0 h.ipv4.protocol 0x6
	jmp PARSE_LWAFTRPARSER_IPV4PARSER_TCP
	PARSE_LWAFTRPARSER_IPV4PARSER_IPV4_PAYLOAD_0 :	mov h.spill4.tmpMask_0_498 h.spill0.MainParserT_parser_tmp_11_144
	and h.spill4.tmpMask_0_498 0x1FFF
	jmpneq PARSE_LWAFTRPARSER_IPV4PARSER_IPV4_PAYLOAD_1 h.spill4.tmpMask_0_498 0x0
	jmpneq PARSE_LWAFTRPARSER_IPV4PARSER_IPV4_PAYLOAD_1 h.ipv4.protocol 0x11
	jmp PARSE_LWAFTRPARSER_IPV4PARSER_PORTS
	PARSE_LWAFTRPARSER_IPV4PARSER_IPV4_PAYLOAD_1 :	mov h.spill4.tmpMask_1_499 h.spill0.MainParserT_parser_tmp_11_144
	and h.spill4.tmpMask_1_499 0x1FFF
	jmpneq PARSE_LWAFTRPARSER_IPV4PARSER_IPV4_PAYLOAD_2 h.spill4.tmpMask_1_499 0x0
	jmpneq PARSE_LWAFTRPARSER_IPV4PARSER_IPV4_PAYLOAD_2 h.ipv4.protocol 0x1
	jmp PARSE_LWAFTRPARSER_IPV4PARSER_ICMP
	PARSE_LWAFTRPARSER_IPV4PARSER_IPV4_PAYLOAD_2 :	mov h.spill4.tmpMask_2_500 h.spill0.MainParserT_parser_tmp_11_144
	and h.spill4.tmpMask_2_500 0x1FFF
	jmpneq PARSE_LWAFTRPARSER_IPV4PARSER_IPV4_PAYLOAD_3 h.spill4.tmpMask_2_500 0x0
	jmpneq PARSE_LWAFTRPARSER_IPV4PARSER_IPV4_PAYLOAD_3 h.ipv4.protocol 0x88
	jmp PARSE_LWAFTRPARSER_IPV4PARSER_PORTS
	PARSE_LWAFTRPARSER_IPV4PARSER_IPV4_PAYLOAD_3 :	mov h.spill4.tmpMask_3_501 h.spill0.MainParserT_parser_tmp_11_144
	and h.spill4.tmpMask_3_501 0x1FFF
	jmpneq PARSE_LWAFTRPARSER_IPV4PARSER_IPV4_PAYLOAD_4 h.spill4.tmpMask_3_501 0x0
	jmpneq PARSE_LWAFTRPARSER_IPV4PARSER_IPV4_PAYLOAD_4 h.ipv4.protocol 0x84
	jmp PARSE_LWAFTRPARSER_IPV4PARSER_PORTS
	PARSE_LWAFTRPARSER_IPV4PARSER_IPV4_PAYLOAD_4 :	mov h.spill4.tmpMask_4_502 h.spill0.MainParserT_parser_tmp_11_144
	and h.spill4.tmpMask_4_502 0x1FFF
	jmpneq PARSE_FRAME_0 h.spill4.tmpMask_4_502 0x0
	jmpneq PARSE_FRAME_0 h.ipv4.protocol 0x21
	jmp PARSE_LWAFTRPARSER_IPV4PARSER_PORTS
	jmp PARSE_FRAME_0
	PARSE_LWAFTRPARSER_IPV4PARSER_TCP :	extract h.transport
	extract h.tcp
	mov m.local_metadata__parsed_has_ports5 0x1
	mov m.local_metadata__parsed_src_port6 h.transport.src_port
	mov m.local_metadata__parsed_dst_port7 h.transport.dst_port
	mov h.spill4.tmpMask_5_503 h.tcp.offset_and_flags
	and h.spill4.tmpMask_5_503 0x8002
	jmpeq PARSE_LWAFTRPARSER_IPV4PARSER_TCP_OPTION h.spill4.tmpMask_5_503 0x8002
	mov h.spill4.tmpMask_6_504 h.tcp.offset_and_flags
	and h.spill4.tmpMask_6_504 0xE002
	jmpeq PARSE_LWAFTRPARSER_IPV4PARSER_TCP_OPTION h.spill4.tmpMask_6_504 0x6002
	mov m.local_metadata__parsed_transport_length9 0x14
	jmp PARSE_FRAME_0
	PARSE_LWAFTRPARSER_IPV4PARSER_TCP_OPTION :	extract h.tcp_option
	mov m.local_metadata__parsed_transport_length9 0x18
	jmp PARSE_FRAME_0
	PARSE_LWAFTRPARSER_IPV4PARSER_PORTS :	extract h.transport
	mov m.local_metadata__parsed_transport_length9 0x8
	mov m.local_metadata__parsed_has_ports5 0x1
	mov m.local_metadata__parsed_src_port6 h.transport.src_port
	mov m.local_metadata__parsed_dst_port7 h.transport.dst_port
	jmp PARSE_FRAME_0
	PARSE_LWAFTRPARSER_IPV4PARSER_ICMP :	extract h.transport
	mov m.local_metadata__parsed_transport_length9 0x8
	jmp PARSE_FRAME_0
	PARSE_LWAFTRPARSER_ARP :	extract h.arp
	mov m.local_metadata__parsed_ipv4_src11 h.arp.sender_ip
	mov m.local_metadata__parsed_ipv4_dst12 h.arp.target_ip
	jmpneq PARSE_FRAME_0 h.arp.hardware_type 0x1
	jmpneq PARSE_FRAME_0 h.arp.protocol_type 0x800
	jmp PARSE_LWAFTRPARSER_ARP_LENGTHS
	jmp PARSE_FRAME_0
	PARSE_LWAFTRPARSER_ARP_LENGTHS :	jmpeq PARSE_LWAFTRPARSER_ARP_WHOLE h.arp.address_lengths 0x604
	jmp PARSE_FRAME_0
	PARSE_LWAFTRPARSER_ARP_WHOLE :	mov m.local_metadata__parsed_has_network3 0x1
	PARSE_FRAME_0 :	mov h.spill2.MainControlT_tmp_207_292 m.pna_main_input_metadata_input_port
	and h.spill2.MainControlT_tmp_207_292 0xFFFF
	mov h.spill2.MainControlT_tmp_208_293 h.spill2.MainControlT_tmp_207_292
	and h.spill2.MainControlT_tmp_208_293 0xFFFF
	mov h.spill2.MainControlT_tmp_209_294 h.spill2.MainControlT_tmp_208_293
	and h.spill2.MainControlT_tmp_209_294 0xFFFF
	mov m.local_metadata__target_ingress_port14 h.spill2.MainControlT_tmp_209_294
	recircid m.pna_main_input_metadata_pass
	jmpeq LABEL_END m.pna_main_input_metadata_pass 0x0
	mov m.local_metadata__target_ingress_port14 0x1FE
	LABEL_END :	mov h.spill4.MainControlT_length_473 0xE
	jmpnv LABEL_FALSE_0 h.ipv6
	mov h.spill4.MainControlT_length_473 h.ipv6.payload_length
	add h.spill4.MainControlT_length_473 0x36
	jmp LABEL_END_0
	LABEL_FALSE_0 :	jmpnv LABEL_FALSE_1 h.ipv4
	mov h.spill4.MainControlT_length_473 h.ipv4.total_length
	add h.spill4.MainControlT_length_473 0xE
	jmp LABEL_END_0
	LABEL_FALSE_1 :	jmpnv LABEL_END_0 h.arp
	mov h.spill4.MainControlT_length_473 0x2A
	LABEL_END_0 :	jmpnv LABEL_FALSE_3 h.vlan
	add h.spill4.MainControlT_length_473 0x4
	jmp LABEL_END_3
	LABEL_FALSE_3 :	jmpnv LABEL_END_3 h.reentry
	add h.spill4.MainControlT_length_473 0xE
	LABEL_END_3 :	mov m.local_metadata__target_frame_length18 h.spill4.MainControlT_length_473
	mov h.spill4.MainControlT_old_ttl_and_tos_474 0x0
	jmpnv LABEL_END_5 h.ipv4
	mov h.spill2.MainControlT_tmp_211_295 h.ipv4.ttl
	shl h.spill2.MainControlT_tmp_211_295 0x8
	mov h.spill2.MainControlT_tmp_213_296 h.ipv4.tos
	and h.spill2.MainControlT_tmp_213_296 0xFF
	mov h.spill4.MainControlT_old_ttl_and_tos_474 h.spill2.MainControlT_tmp_211_295
	or h.spill4.MainControlT_old_ttl_and_tos_474 h.spill2.MainControlT_tmp_213_296
	LABEL_END_5 :	mov h.spill4.MainControlT_old_mss_475 0x0
	jmpnv LABEL_END_6 h.tcp_option
	mov h.spill4.MainControlT_old_mss_475 h.tcp_option.value
	LABEL_END_6 :	mov m.Main__arrival_0_local_metadata__target_ingress_port14 m.local_metadata__target_ingress_port14
	mov m.Main__arrival_0_reentry_isValid 1
	jmpv LABEL_END_7 h.reentry
	mov m.Main__arrival_0_reentry_isValid 0
	LABEL_END_7 :	mov m.Main__arrival_0_local_metadata__parsed_side0 m.local_metadata__parsed_side0
	mov m.Main__arrival_0_vlan_isValid 1
	jmpv LABEL_END_8 h.vlan
	mov m.Main__arrival_0_vlan_isValid 0
	LABEL_END_8 :	mov m.Main__arrival_0_local_metadata__parsed_vlan_id2 m.local_metadata__parsed_vlan_id2
	mov h.key0.field0 m.Main__arrival_0_local_metadata__target_ingress_port14
	mov h.key0.field1 m.Main__arrival_0_reentry_isValid
	mov h.key0.field2 m.Main__arrival_0_local_metadata__parsed_side0
	mov h.key0.field3 m.Main__arrival_0_vlan_isValid
	mov h.key0.field4 m.Main__arrival_0_local_metadata__parsed_vlan_id2
	table _arrival_0
	mov m.Main__settings_0_ipv6_isValid 1
	jmpv LABEL_END_9 h.ipv6
	mov m.Main__settings_0_ipv6_isValid 0
	LABEL_END_9 :	mov h.key1.field0 m.Main__settings_0_ipv6_isValid
	table _settings_0
	invalidate h.vlan
	jmpnv LABEL_FALSE_7 h.ipv4
	mov m.local_metadata__facts_parsed_length40 m.local_metadata__parsed_ipv4_header_length8
	add m.local_metadata__facts_parsed_length40 m.local_metadata__parsed_transport_length9
	mov h.spill4.MainControlT_by_479 0x0
	jmpgt LABEL_TRUE_8 h.ipv6.payload_length m.local_metadata__parsed_ipv6_options_length10
	jmp LABEL_END_11
	LABEL_TRUE_8 :	mov h.spill4.MainControlT_by_479 h.ipv6.payload_length
	sub h.spill4.MainControlT_by_479 m.local_metadata__parsed_ipv6_options_length10
	LABEL_END_11 :	mov m.local_metadata__facts_inner_room41 h.spill4.MainControlT_by_479
	mov h.spill0.MainControlT_tmp_0_148 h.ipv4.flags_fragment
	and h.spill0.MainControlT_tmp_0_148 0x3FFF
	mov h.spill0.MainControlT_tmp_1_149 h.spill0.MainControlT_tmp_0_148
	and h.spill0.MainControlT_tmp_1_149 0x3FFF
	jmpneq LABEL_END_10 m.local_metadata__parsed_has_ipv64 0x0
	jmpeq LABEL_END_10 h.spill0.MainControlT_tmp_1_149 0x0
	mov m.local_metadata__facts_fragment36 0x1
	jmp LABEL_END_10
	jmp LABEL_END_10
	LABEL_FALSE_7 :	jmpnv LABEL_END_10 h.ipv6
	jmpneq LABEL_FALSE_11 h.ipv6.next_header 0x2C
	mov m.local_metadata__facts_fragment36 0x1
	jmp LABEL_END_10
	LABEL_FALSE_11 :	jmpeq LABEL_TRUE_12 h.ipv6.next_header 0x0
	jmpeq LABEL_TRUE_12 h.ipv6.next_header 0x2B
	jmpeq LABEL_TRUE_12 h.ipv6.next_header 0x3C
	jmp LABEL_END_10
	LABEL_TRUE_12 :	mov h.spill0.MainControlT_tmp_3_150 m.local_metadata__parsed_ipv6_payload13
	shr h.spill0.MainControlT_tmp_3_150 0x18
	mov h.spill0.MainControlT_tmp_4_151 h.spill0.MainControlT_tmp_3_150
	and h.spill0.MainControlT_tmp_4_151 0xFF
	mov h.spill0.MainControlT_tmp_5_152 h.spill0.MainControlT_tmp_4_151
	and h.spill0.MainControlT_tmp_5_152 0xFF
	mov h.spill0.MainControlT_tmp_7_153 m.local_metadata__parsed_ipv6_payload13
	shr h.spill0.MainControlT_tmp_7_153 0x18
	mov h.spill0.MainControlT_tmp_8_154 h.spill0.MainControlT_tmp_7_153
	and h.spill0.MainControlT_tmp_8_154 0xFF
	mov h.spill0.MainControlT_tmp_9_155 h.spill0.MainControlT_tmp_8_154
	and h.spill0.MainControlT_tmp_9_155 0xFF
	mov h.spill0.MainControlT_tmp_11_156 m.local_metadata__parsed_ipv6_payload13
	shr h.spill0.MainControlT_tmp_11_156 0x18
	mov h.spill0.MainControlT_tmp_12_157 h.spill0.MainControlT_tmp_11_156
	and h.spill0.MainControlT_tmp_12_157 0xFF
	mov h.spill0.MainControlT_tmp_13_158 h.spill0.MainControlT_tmp_12_157
	and h.spill0.MainControlT_tmp_13_158 0xFF
	mov h.spill0.MainControlT_tmp_15_159 m.local_metadata__parsed_ipv6_payload13
	shr h.spill0.MainControlT_tmp_15_159 0x18
	mov h.spill0.MainControlT_tmp_16_160 h.spill0.MainControlT_tmp_15_159
	and h.spill0.MainControlT_tmp_16_160 0xFF
	mov h.spill0.MainControlT_tmp_17_161 h.spill0.MainControlT_tmp_16_160
	and h.spill0.MainControlT_tmp_17_161 0xFF
	jmpeq LABEL_TRUE_13 h.spill0.MainControlT_tmp_5_152 0x2C
	jmpeq LABEL_TRUE_13 h.spill0.MainControlT_tmp_9_155 0x0
	jmpeq LABEL_TRUE_13 h.spill0.MainControlT_tmp_13_158 0x2B
	jmpeq LABEL_TRUE_13 h.spill0.MainControlT_tmp_17_161 0x3C
	jmp LABEL_END_10
	LABEL_TRUE_13 :	mov m.local_metadata__facts_fragment36 0x1
	LABEL_END_10 :	jmpneq LABEL_END_17 m.local_metadata__settings_check_mac28 0x1
	jmpeq LABEL_END_17 m.local_metadata__parsed_side0 0x2
	mov h.spill1.MainControlT_tmp_33_172 h.ethernet.dst
	shr h.spill1.MainControlT_tmp_33_172 0x28
	mov h.spill1.MainControlT_tmp_34_173 h.spill1.MainControlT_tmp_33_172
	and h.spill1.MainControlT_tmp_34_173 0x1
	mov h.spill1.MainControlT_tmp_35_174 h.spill1.MainControlT_tmp_34_173
	and h.spill1.MainControlT_tmp_35_174 0x1
	jmpneq LABEL_FALSE_15 h.spill1.MainControlT_tmp_35_174 0x1
	mov m.local_metadata__facts_group_mac38 0x1
	jmp LABEL_END_17
	LABEL_FALSE_15 :	mov h.spill0.MainControlT_tmp_25_166 h.ethernet.dst
	shr h.spill0.MainControlT_tmp_25_166 0x20
	mov h.spill0.MainControlT_tmp_26_167 h.spill0.MainControlT_tmp_25_166
	and h.spill0.MainControlT_tmp_26_167 0xFFFF
	mov h.spill0.MainControlT_tmp_27_168 h.spill0.MainControlT_tmp_26_167
	and h.spill0.MainControlT_tmp_27_168 0xFFFF
	mov h.spill0.MainControlT_tmp_29_169 m.local_metadata__settings_mac29
	shr h.spill0.MainControlT_tmp_29_169 0x20
	mov h.spill0.MainControlT_tmp_30_170 h.spill0.MainControlT_tmp_29_169
	and h.spill0.MainControlT_tmp_30_170 0xFFFF
	mov h.spill1.MainControlT_tmp_31_171 h.spill0.MainControlT_tmp_30_170
	and h.spill1.MainControlT_tmp_31_171 0xFFFF
	jmpeq LABEL_FALSE_16 h.spill0.MainControlT_tmp_27_168 h.spill1.MainControlT_tmp_31_171
	mov m.local_metadata__facts_other_mac37 0x1
	jmp LABEL_END_17
	LABEL_FALSE_16 :	mov h.spill0.MainControlT_tmp_19_162 h.ethernet.dst
	and h.spill0.MainControlT_tmp_19_162 0xFFFFFFFF
	mov h.spill0.MainControlT_tmp_20_163 h.spill0.MainControlT_tmp_19_162
	and h.spill0.MainControlT_tmp_20_163 0xFFFFFFFF
	mov h.spill0.MainControlT_tmp_22_164 m.local_metadata__settings_mac29
	and h.spill0.MainControlT_tmp_22_164 0xFFFFFFFF
	mov h.spill0.MainControlT_tmp_23_165 h.spill0.MainControlT_tmp_22_164
	and h.spill0.MainControlT_tmp_23_165 0xFFFFFFFF
	jmpeq LABEL_END_17 h.spill0.MainControlT_tmp_20_163 h.spill0.MainControlT_tmp_23_165
	mov m.local_metadata__facts_other_mac37 0x1
	LABEL_END_17 :	jmpnv LABEL_END_21 h.ipv4
	jmpneq LABEL_END_22 m.local_metadata__settings_verify_ipv4_checksum24 0x1
	mov h.spill2.MainControlT_tmp_214_297 h.ipv4.version_ihl
	shr h.spill2.MainControlT_tmp_214_297 0x4
	mov h.spill2.MainControlT_tmp_215_298 h.spill2.MainControlT_tmp_214_297
	and h.spill2.MainControlT_tmp_215_298 0xF
	mov h.spill2.MainControlT_tmp_216_299 h.spill2.MainControlT_tmp_215_298
	and h.spill2.MainControlT_tmp_216_299 0xF
	mov h.spill2.MainControlT_tmp_219_300 h.spill2.MainControlT_tmp_216_299
	shl h.spill2.MainControlT_tmp_219_300 0x4
	mov h.spill2.MainControlT_tmp_220_301 h.ipv4.version_ihl
	and h.spill2.MainControlT_tmp_220_301 0xF
	mov h.spill2.MainControlT_tmp_221_302 h.spill2.MainControlT_tmp_220_301
	and h.spill2.MainControlT_tmp_221_302 0xF
	mov h.spill2.MainControlT_tmp_224_303 h.spill2.MainControlT_tmp_221_302
	and h.spill2.MainControlT_tmp_224_303 0xF
	mov h.spill2.MainControlT_tmp_225_304 h.spill2.MainControlT_tmp_219_300
	or h.spill2.MainControlT_tmp_225_304 h.spill2.MainControlT_tmp_224_303
	mov h.spill2.MainControlT_tmp_227_305 h.spill2.MainControlT_tmp_225_304
	shl h.spill2.MainControlT_tmp_227_305 0x8
	mov h.spill2.MainControlT_tmp_229_306 h.ipv4.tos
	and h.spill2.MainControlT_tmp_229_306 0xFF
	mov h.spill2.MainControlT_tmp_230_307 h.spill2.MainControlT_tmp_227_305
	or h.spill2.MainControlT_tmp_230_307 h.spill2.MainControlT_tmp_229_306
	mov h.spill2.MainControlT_tmp_233_308 h.spill2.MainControlT_tmp_230_307
	add h.spill2.MainControlT_tmp_233_308 h.ipv4.total_length
	mov h.spill2.MainControlT_tmp_235_309 h.spill2.MainControlT_tmp_233_308
	add h.spill2.MainControlT_tmp_235_309 h.ipv4.identification
	mov h.spill2.MainControlT_tmp_236_310 h.ipv4.flags_fragment
	shr h.spill2.MainControlT_tmp_236_310 0xE
	mov h.spill2.MainControlT_tmp_237_311 h.spill2.MainControlT_tmp_236_310
	and h.spill2.MainControlT_tmp_237_311 0x3
	mov h.spill2.MainControlT_tmp_238_312 h.spill2.MainControlT_tmp_237_311
	and h.spill2.MainControlT_tmp_238_312 0x3
	mov h.spill2.MainControlT_tmp_241_313 h.spill2.MainControlT_tmp_238_312
	shl h.spill2.MainControlT_tmp_241_313 0xE
	mov h.spill2.MainControlT_tmp_242_314 h.ipv4.flags_fragment
	and h.spill2.MainControlT_tmp_242_314 0x3FFF
	mov h.spill2.MainControlT_tmp_243_315 h.spill2.MainControlT_tmp_242_314
	and h.spill2.MainControlT_tmp_243_315 0x3FFF
	mov h.spill2.MainControlT_tmp_246_316 h.spill2.MainControlT_tmp_243_315
	and h.spill2.MainControlT_tmp_246_316 0x3FFF
	mov h.spill2.MainControlT_tmp_247_317 h.spill2.MainControlT_tmp_241_313
	or h.spill2.MainControlT_tmp_247_317 h.spill2.MainControlT_tmp_246_316
	mov h.spill2.MainControlT_tmp_249_318 h.spill2.MainControlT_tmp_235_309
	add h.spill2.MainControlT_tmp_249_318 h.spill2.MainControlT_tmp_247_317
	mov h.spill2.MainControlT_tmp_251_319 h.ipv4.ttl
	shl h.spill2.MainControlT_tmp_251_319 0x8
	mov h.spill2.MainControlT_tmp_253_320 h.ipv4.protocol
	and h.spill2.MainControlT_tmp_253_320 0xFF
	mov h.spill2.MainControlT_tmp_254_321 h.spill2.MainControlT_tmp_251_319
	or h.spill2.MainControlT_tmp_254_321 h.spill2.MainControlT_tmp_253_320
	mov h.spill2.MainControlT_tmp_256_322 h.spill2.MainControlT_tmp_249_318
	add h.spill2.MainControlT_tmp_256_322 h.spill2.MainControlT_tmp_254_321
	mov h.spill2.MainControlT_tmp_258_323 h.spill2.MainControlT_tmp_256_322
	add h.spill2.MainControlT_tmp_258_323 h.ipv4.checksum
	mov h.spill2.MainControlT_tmp_260_324 h.spill2.MainControlT_tmp_258_323
	add h.spill2.MainControlT_tmp_260_324 h.ipv4.src
	mov h.spill4.aftrIngress_Facts_VerifyIpv4Checksum_sum_476 h.spill2.MainControlT_tmp_260_324
	add h.spill4.aftrIngress_Facts_VerifyIpv4Checksum_sum_476 h.ipv4.dst
	jmpnv LABEL_END_23 h.options_4
	mov h.spill2.MainControlT_tmp_262_325 h.ipv4.version_ihl
	shr h.spill2.MainControlT_tmp_262_325 0x4
	mov h.spill2.MainControlT_tmp_263_326 h.spill2.MainControlT_tmp_262_325
	and h.spill2.MainControlT_tmp_263_326 0xF
	mov h.spill2.MainControlT_tmp_264_327 h.spill2.MainControlT_tmp_263_326
	and h.spill2.MainControlT_tmp_264_327 0xF
	mov h.spill2.MainControlT_tmp_267_328 h.spill2.MainControlT_tmp_264_327
	shl h.spill2.MainControlT_tmp_267_328 0x4
	mov h.spill2.MainControlT_tmp_268_329 h.ipv4.version_ihl
	and h.spill2.MainControlT_tmp_268_329 0xF
	mov h.spill2.MainControlT_tmp_269_330 h.spill2.MainControlT_tmp_268_329
	and h.spill2.MainControlT_tmp_269_330 0xF
	mov h.spill2.MainControlT_tmp_272_331 h.spill2.MainControlT_tmp_269_330
	and h.spill2.MainControlT_tmp_272_331 0xF
	mov h.spill2.MainControlT_tmp_273_332 h.spill2.MainControlT_tmp_267_328
	or h.spill2.MainControlT_tmp_273_332 h.spill2.MainControlT_tmp_272_331
	mov h.spill2.MainControlT_tmp_275_333 h.spill2.MainControlT_tmp_273_332
	shl h.spill2.MainControlT_tmp_275_333 0x8
	mov h.spill2.MainControlT_tmp_277_334 h.ipv4.tos
	and h.spill2.MainControlT_tmp_277_334 0xFF
	mov h.spill2.MainControlT_tmp_278_335 h.spill2.MainControlT_tmp_275_333
	or h.spill2.MainControlT_tmp_278_335 h.spill2.MainControlT_tmp_277_334
	mov h.spill2.MainControlT_tmp_281_336 h.spill2.MainControlT_tmp_278_335
	add h.spill2.MainControlT_tmp_281_336 h.ipv4.total_length
	mov h.spill2.MainControlT_tmp_283_337 h.spill2.MainControlT_tmp_281_336
	add h.spill2.MainControlT_tmp_283_337 h.ipv4.identification
	mov h.spill2.MainControlT_tmp_284_338 h.ipv4.flags_fragment
	shr h.spill2.MainControlT_tmp_284_338 0xE
	mov h.spill2.MainControlT_tmp_285_339 h.spill2.MainControlT_tmp_284_338
	and h.spill2.MainControlT_tmp_285_339 0x3
	mov h.spill2.MainControlT_tmp_286_340 h.spill2.MainControlT_tmp_285_339
	and h.spill2.MainControlT_tmp_286_340 0x3
	mov h.spill2.MainControlT_tmp_289_341 h.spill2.MainControlT_tmp_286_340
	shl h.spill2.MainControlT_tmp_289_341 0xE
	mov h.spill2.MainControlT_tmp_290_342 h.ipv4.flags_fragment
	and h.spill2.MainControlT_tmp_290_342 0x3FFF
	mov h.spill2.MainControlT_tmp_291_343 h.spill2.MainControlT_tmp_290_342
	and h.spill2.MainControlT_tmp_291_343 0x3FFF
	mov h.spill2.MainControlT_tmp_294_344 h.spill2.MainControlT_tmp_291_343
	and h.spill2.MainControlT_tmp_294_344 0x3FFF
	mov h.spill2.MainControlT_tmp_295_345 h.spill2.MainControlT_tmp_289_341
	or h.spill2.MainControlT_tmp_295_345 h.spill2.MainControlT_tmp_294_344
	mov h.spill2.MainControlT_tmp_297_346 h.spill2.MainControlT_tmp_283_337
	add h.spill2.MainControlT_tmp_297_346 h.spill2.MainControlT_tmp_295_345
	mov h.spill2.MainControlT_tmp_299_347 h.ipv4.ttl
	shl h.spill2.MainControlT_tmp_299_347 0x8
	mov h.spill2.MainControlT_tmp_301_348 h.ipv4.protocol
	and h.spill2.MainControlT_tmp_301_348 0xFF
	mov h.spill2.MainControlT_tmp_302_349 h.spill2.MainControlT_tmp_299_347
	or h.spill2.MainControlT_tmp_302_349 h.spill2.MainControlT_tmp_301_348
	mov h.spill2.MainControlT_tmp_304_350 h.spill2.MainControlT_tmp_297_346
	add h.spill2.MainControlT_tmp_304_350 h.spill2.MainControlT_tmp_302_349
	mov h.spill2.MainControlT_tmp_306_351 h.spill2.MainControlT_tmp_304_350
	add h.spill2.MainControlT_tmp_306_351 h.ipv4.checksum
	mov h.spill2.MainControlT_tmp_308_352 h.spill2.MainControlT_tmp_306_351
	add h.spill2.MainControlT_tmp_308_352 h.ipv4.src
	mov h.spill2.MainControlT_tmp_310_353 h.spill2.MainControlT_tmp_308_352
	add h.spill2.MainControlT_tmp_310_353 h.ipv4.dst
	mov h.spill4.aftrIngress_Facts_VerifyIpv4Checksum_sum_476 h.spill2.MainControlT_tmp_310_353
	add h.spill4.aftrIngress_Facts_VerifyIpv4Checksum_sum_476 h.options_4.a
	LABEL_END_23 :	jmpnv LABEL_END_24 h.options_8
	mov h.spill2.MainControlT_tmp_313_354 h.spill4.aftrIngress_Facts_VerifyIpv4Checksum_sum_476
	add h.spill2.MainControlT_tmp_313_354 h.options_8.a
	mov h.spill4.aftrIngress_Facts_VerifyIpv4Checksum_sum_476 h.spill2.MainControlT_tmp_313_354
	add h.spill4.aftrIngress_Facts_VerifyIpv4Checksum_sum_476 h.options_8.b
	LABEL_END_24 :	jmpnv LABEL_END_25 h.options_16
	mov h.spill2.MainControlT_tmp_317_355 h.options_16.a
	add h.spill2.MainControlT_tmp_317_355 h.options_16.b
	mov h.spill2.MainControlT_tmp_319_356 h.spill2.MainControlT_tmp_317_355
	add h.spill2.MainControlT_tmp_319_356 h.options_16.c
	mov h.spill2.MainControlT_tmp_321_357 h.spill2.MainControlT_tmp_319_356
	add h.spill2.MainControlT_tmp_321_357 h.options_16.d
	add h.spill4.aftrIngress_Facts_VerifyIpv4Checksum_sum_476 h.spill2.MainControlT_tmp_321_357
	LABEL_END_25 :	jmpnv LABEL_END_26 h.options_32
	mov h.spill3.MainControlT_tmp_324_358 h.options_32.a
	add h.spill3.MainControlT_tmp_324_358 h.options_32.b
	mov h.spill3.MainControlT_tmp_326_359 h.spill3.MainControlT_tmp_324_358
	add h.spill3.MainControlT_tmp_326_359 h.options_32.c
	mov h.spill3.MainControlT_tmp_328_360 h.spill3.MainControlT_tmp_326_359
	add h.spill3.MainControlT_tmp_328_360 h.options_32.d
	add h.spill4.aftrIngress_Facts_VerifyIpv4Checksum_sum_476 h.spill3.MainControlT_tmp_328_360
	LABEL_END_26 :	jmpgt LABEL_TRUE_24 h.spill4.aftrIngress_Facts_VerifyIpv4Checksum_sum_476 0xFFFF
	jmp LABEL_END_27
	LABEL_TRUE_24 :	mov h.spill3.MainControlT_tmp_329_361 h.spill4.aftrIngress_Facts_VerifyIpv4Checksum_sum_476
	and h.spill3.MainControlT_tmp_329_361 0xFFFF
	mov h.spill3.MainControlT_tmp_330_362 h.spill4.aftrIngress_Facts_VerifyIpv4Checksum_sum_476
	shr h.spill3.MainControlT_tmp_330_362 0x10
	mov h.spill4.aftrIngress_Facts_VerifyIpv4Checksum_sum_476 h.spill3.MainControlT_tmp_329_361
	add h.spill4.aftrIngress_Facts_VerifyIpv4Checksum_sum_476 h.spill3.MainControlT_tmp_330_362
	LABEL_END_27 :	jmpgt LABEL_TRUE_25 h.spill4.aftrIngress_Facts_VerifyIpv4Checksum_sum_476 0xFFFF
	jmp LABEL_END_28
	LABEL_TRUE_25 :	mov h.spill3.MainControlT_tmp_331_363 h.spill4.aftrIngress_Facts_VerifyIpv4Checksum_sum_476
	and h.spill3.MainControlT_tmp_331_363 0xFFFF
	mov h.spill3.MainControlT_tmp_332_364 h.spill4.aftrIngress_Facts_VerifyIpv4Checksum_sum_476
	shr h.spill3.MainControlT_tmp_332_364 0x10
	mov h.spill4.aftrIngress_Facts_VerifyIpv4Checksum_sum_476 h.spill3.MainControlT_tmp_331_363
	add h.spill4.aftrIngress_Facts_VerifyIpv4Checksum_sum_476 h.spill3.MainControlT_tmp_332_364
	LABEL_END_28 :	jmpgt LABEL_TRUE_26 h.spill4.aftrIngress_Facts_VerifyIpv4Checksum_sum_476 0xFFFF
	jmp LABEL_END_29
	LABEL_TRUE_26 :	mov h.spill3.MainControlT_tmp_333_365 h.spill4.aftrIngress_Facts_VerifyIpv4Checksum_sum_476
	and h.spill3.MainControlT_tmp_333_365 0xFFFF
	mov h.spill3.MainControlT_tmp_334_366 h.spill4.aftrIngress_Facts_VerifyIpv4Checksum_sum_476
	shr h.spill3.MainControlT_tmp_334_366 0x10
	mov h.spill4.aftrIngress_Facts_VerifyIpv4Checksum_sum_476 h.spill3.MainControlT_tmp_333_365
	add h.spill4.aftrIngress_Facts_VerifyIpv4Checksum_sum_476 h.spill3.MainControlT_tmp_334_366
	LABEL_END_29 :	jmpeq LABEL_END_22 h.spill4.aftrIngress_Facts_VerifyIpv4Checksum_sum_476 0xFFFF
	mov m.local_metadata__target_ipv4_checksum_bad16 0x1
	LABEL_END_22 :	mov h.spill4.MainControlT_by_0_480 0x0
	jmpgt LABEL_TRUE_28 m.local_metadata__facts_parsed_length40 h.ipv4.total_length
	jmp LABEL_END_31
	LABEL_TRUE_28 :	mov h.spill4.MainControlT_by_0_480 m.local_metadata__facts_parsed_length40
	sub h.spill4.MainControlT_by_0_480 h.ipv4.total_length
	LABEL_END_31 :	mov m.local_metadata__facts_missing42 h.spill4.MainControlT_by_0_480
	mov h.spill4.MainControlT_by_1_481 0x0
	jmpgt LABEL_TRUE_29 h.ipv4.total_length m.local_metadata__settings_max_length31
	jmp LABEL_END_32
	LABEL_TRUE_29 :	mov h.spill4.MainControlT_by_1_481 h.ipv4.total_length
	sub h.spill4.MainControlT_by_1_481 m.local_metadata__settings_max_length31
	LABEL_END_32 :	mov m.local_metadata__facts_over_mtu44 h.spill4.MainControlT_by_1_481
	jmpnv LABEL_FALSE_30 h.ipv6
	mov h.spill4.MainControlT_by_2_482 0x0
	jmpgt LABEL_TRUE_31 h.ipv4.total_length m.local_metadata__facts_inner_room41
	jmp LABEL_END_34
	LABEL_TRUE_31 :	mov h.spill4.MainControlT_by_2_482 h.ipv4.total_length
	sub h.spill4.MainControlT_by_2_482 m.local_metadata__facts_inner_room41
	LABEL_END_34 :	mov m.local_metadata__facts_overhang43 h.spill4.MainControlT_by_2_482
	jmp LABEL_END_21
	LABEL_FALSE_30 :	jmpneq LABEL_END_21 h.ipv4.dst m.local_metadata__settings_own_ipv430
	mov m.local_metadata__facts_to_us39 0x1
	LABEL_END_21 :	jmpnv LABEL_END_36 h.tcp_option
	jmpneq LABEL_END_36 h.tcp_option.kind_and_length 0x204
	mov h.spill4.MainControlT_by_3_483 0x0
	jmpgt LABEL_TRUE_34 h.tcp_option.value m.local_metadata__settings_max_mss32
	jmp LABEL_END_37
	LABEL_TRUE_34 :	mov h.spill4.MainControlT_by_3_483 h.tcp_option.value
	sub h.spill4.MainControlT_by_3_483 m.local_metadata__settings_max_mss32
	LABEL_END_37 :	mov m.local_metadata__facts_over_mss45 h.spill4.MainControlT_by_3_483
	LABEL_END_36 :	jmpneq LABEL_END_38 m.local_metadata__parsed_has_ipv64 0x0
	jmpneq LABEL_END_38 m.local_metadata__settings_hash_flow_label27 0x1
	mov m.MainControlT_tmp_491 h.ipv4.src
	mov m.MainControlT_tmp_492 h.ipv4.dst
	mov m.MainControlT_tmp_493 h.ipv4.protocol
	mov m.MainControlT_tmp_494 m.local_metadata__parsed_src_port6
	mov m.MainControlT_tmp_495 m.local_metadata__parsed_dst_port7
	hash crc32 m.MainControlT_LwaftrIngress_Facts_HashFlow_hashed  m.MainControlT_tmp_491 m.MainControlT_tmp_495
	mov h.spill3.MainControlT_tmp_335_367 m.MainControlT_LwaftrIngress_Facts_HashFlow_hashed
	and h.spill3.MainControlT_tmp_335_367 0xFFFFF
	mov h.spill3.MainControlT_tmp_336_368 h.spill3.MainControlT_tmp_335_367
	and h.spill3.MainControlT_tmp_336_368 0xFFFFF
	mov m.local_metadata__settings_flow_label33 h.spill3.MainControlT_tmp_336_368
	LABEL_END_38 :	jmpneq LABEL_END_39 m.local_metadata__parsed_has_ipv64 0x0
	mov h.spill3.MainControlT_tmp_338_369 h.ipv4.tos
	shl h.spill3.MainControlT_tmp_338_369 0x14
	mov h.spill3.MainControlT_tmp_339_370 h.spill3.MainControlT_tmp_338_369
	or h.spill3.MainControlT_tmp_339_370 0x60000000
	mov m.local_metadata__facts_ipv6_start46 h.spill3.MainControlT_tmp_339_370
	or m.local_metadata__facts_ipv6_start46 m.local_metadata__settings_flow_label33
	LABEL_END_39 :	jmpnv LABEL_END_40 h.ipv4
	table _destinations_0
	jmpnv LABEL_END_40 h.ipv6
	table _sources_0
	table _br_indices_0
	LABEL_END_40 :	jmpnv LABEL_FALSE_39 h.ipv6
	mov m.local_metadata__lookup_address47 h.ipv4.src
	mov m.local_metadata__lookup_port_mask51 m.local_metadata__source_port_mask61
	mov m.local_metadata__lookup_first_port52 m.local_metadata__source_first_port62
	jmp LABEL_END_42
	LABEL_FALSE_39 :	mov m.local_metadata__lookup_address47 h.ipv4.dst
	mov m.local_metadata__lookup_port_mask51 m.local_metadata__destination_port_mask58
	mov m.local_metadata__lookup_first_port52 m.local_metadata__destination_first_port59
	LABEL_END_42 :	jmpneq LABEL_FALSE_40 m.local_metadata__parsed_has_ports5 0x1
	jmpneq LABEL_FALSE_40 m.local_metadata__parsed_has_ipv64 0x1
	mov m.local_metadata__lookup_has_port49 0x1
	mov m.local_metadata__lookup_port48 h.transport.src_port
	jmp LABEL_END_43
	LABEL_FALSE_40 :	jmpneq LABEL_FALSE_41 m.local_metadata__parsed_has_ports5 0x1
	mov m.local_metadata__lookup_has_port49 0x1
	mov m.local_metadata__lookup_port48 h.transport.dst_port
	jmp LABEL_END_43
	LABEL_FALSE_41 :	jmpneq LABEL_FALSE_42 m.local_metadata__parsed_step1 0x3
	mov m.local_metadata__lookup_has_port49 0x1
	mov m.local_metadata__lookup_port48 h.reentry.quoted_port
	jmp LABEL_END_43
	LABEL_FALSE_42 :	mov h.spill1.MainControlT_tmp_45_181 h.transport.src_port
	shr h.spill1.MainControlT_tmp_45_181 0x8
	mov h.spill1.MainControlT_tmp_46_182 h.spill1.MainControlT_tmp_45_181
	and h.spill1.MainControlT_tmp_46_182 0xFF
	mov h.spill1.MainControlT_tmp_47_183 h.spill1.MainControlT_tmp_46_182
	and h.spill1.MainControlT_tmp_47_183 0xFF
	mov h.spill1.MainControlT_tmp_49_184 h.transport.src_port
	shr h.spill1.MainControlT_tmp_49_184 0x8
	mov h.spill1.MainControlT_tmp_50_185 h.spill1.MainControlT_tmp_49_184
	and h.spill1.MainControlT_tmp_50_185 0xFF
	mov h.spill1.MainControlT_tmp_51_186 h.spill1.MainControlT_tmp_50_185
	and h.spill1.MainControlT_tmp_51_186 0xFF
	jmpnv LABEL_END_43 h.transport
	jmpeq LABEL_TRUE_43 h.spill1.MainControlT_tmp_47_183 0x8
	jmpeq LABEL_TRUE_43 h.spill1.MainControlT_tmp_51_186 0x0
	jmp LABEL_END_43
	LABEL_TRUE_43 :	mov h.spill1.MainControlT_tmp_37_175 h.transport.src_port
	shr h.spill1.MainControlT_tmp_37_175 0x8
	mov h.spill1.MainControlT_tmp_38_176 h.spill1.MainControlT_tmp_37_175
	and h.spill1.MainControlT_tmp_38_176 0xFF
	mov h.spill1.MainControlT_tmp_39_177 h.spill1.MainControlT_tmp_38_176
	and h.spill1.MainControlT_tmp_39_177 0xFF
	mov h.spill1.MainControlT_tmp_41_178 h.transport.src_port
	shr h.spill1.MainControlT_tmp_41_178 0x8
	mov h.spill1.MainControlT_tmp_42_179 h.spill1.MainControlT_tmp_41_178
	and h.spill1.MainControlT_tmp_42_179 0xFF
	mov h.spill1.MainControlT_tmp_43_180 h.spill1.MainControlT_tmp_42_179
	and h.spill1.MainControlT_tmp_43_180 0xFF
	jmpeq LABEL_TRUE_44 m.local_metadata__settings_echo_by_identifier22 0x1
	jmpneq LABEL_FALSE_44HALF m.local_metadata__parsed_has_ipv64 0x1
	jmpneq LABEL_FALSE_44HALF h.spill1.MainControlT_tmp_39_177 0x8
	jmp LABEL_TRUE_44
	LABEL_FALSE_44HALF :	jmpneq LABEL_FALSE_44 m.local_metadata__parsed_has_ipv64 0x0
	jmpneq LABEL_FALSE_44 h.spill1.MainControlT_tmp_43_180 0x0
	LABEL_TRUE_44 :	mov m.local_metadata__lookup_has_port49 0x1
	mov m.local_metadata__lookup_port48 h.transport.identifier
	jmp LABEL_END_43
	LABEL_FALSE_44 :	mov m.local_metadata__lookup_has_port49 0x1
	LABEL_END_43 :	jmpneq LABEL_FALSE_45 m.local_metadata__lookup_has_port49 0x1
	mov m.local_metadata__lookup_masked_port50 m.local_metadata__lookup_port48
	and m.local_metadata__lookup_masked_port50 m.local_metadata__lookup_port_mask51
	mov h.spill4.MainControlT_by_4_484 0x0
	jmpgt LABEL_TRUE_46 m.local_metadata__lookup_first_port52 m.local_metadata__lookup_port48
	jmp LABEL_END_49
	LABEL_TRUE_46 :	mov h.spill4.MainControlT_by_4_484 m.local_metadata__lookup_first_port52
	sub h.spill4.MainControlT_by_4_484 m.local_metadata__lookup_port48
	LABEL_END_49 :	mov m.local_metadata__lookup_foreign_port53 h.spill4.MainControlT_by_4_484
	jmp LABEL_END_48
	LABEL_FALSE_45 :	mov m.local_metadata__lookup_foreign_port53 m.local_metadata__lookup_port_mask51
	LABEL_END_48 :	jmpnv LABEL_END_50 h.ipv4
	mov m.Main__softwires_0_local_metadata__lookup_address47 m.local_metadata__lookup_address47
	mov m.Main__softwires_0_local_metadata__lookup_masked_port50 m.local_metadata__lookup_masked_port50
	mov m.Main__softwires_0_local_metadata__lookup_port_mask51 m.local_metadata__lookup_port_mask51
	mov h.key2.field0 m.Main__softwires_0_local_metadata__lookup_address47
	mov h.key2.field1 m.Main__softwires_0_local_metadata__lookup_masked_port50
	mov h.key2.field2 m.Main__softwires_0_local_metadata__lookup_port_mask51
	table _softwires_0
	LABEL_END_50 :	jmpneq LABEL_END_51 m.local_metadata__reason64 0x0
	jmpnv LABEL_FALSE_49 h.ipv6
	jmpeq LABEL_TRUE_49 m.local_metadata__parsed_step1 0x4
	jmpeq LABEL_TRUE_49 m.local_metadata__parsed_step1 0x5
	LABEL_FALSE_49 :	jmpeq LABEL_TRUE_50 m.local_metadata__parsed_step1 0x4
	jmpeq LABEL_TRUE_50 m.local_metadata__parsed_step1 0x5
	jmpnv LABEL_FALSE_51 h.ether_type
	jmpneq LABEL_FALSE_51 m.local_metadata__parsed_has_network3 0x0
	jmpeq LABEL_FALSE_51 m.local_metadata__parsed_side0 0x1
	jmpeq LABEL_FALSE_51 h.ether_type.value 0x800
	jmpeq LABEL_FALSE_51 h.ether_type.value 0x806
	mov m.local_metadata__reason64 0x15
	jmp LABEL_END_51
	LABEL_FALSE_51 :	jmpneq LABEL_FALSE_52 m.local_metadata__parsed_has_network3 0x0
	mov m.local_metadata__reason64 0x16
	jmp LABEL_END_51
	LABEL_FALSE_52 :	jmpneq LABEL_FALSE_53 m.local_metadata__facts_other_mac37 0x1
	mov m.local_metadata__reason64 0x18
	jmp LABEL_END_51
	LABEL_FALSE_53 :	jmpneq LABEL_FALSE_54 m.local_metadata__settings_verify_ipv4_checksum24 0x1
	jmpneq LABEL_FALSE_54 m.local_metadata__target_ipv4_checksum_bad16 0x1
	mov m.local_metadata__reason64 0x19
	jmp LABEL_END_51
	LABEL_FALSE_54 :	mov h.spill1.MainControlT_tmp_53_187 m.local_metadata__origin63
	shr h.spill1.MainControlT_tmp_53_187 0x2
	and h.spill1.MainControlT_tmp_53_187 0x7
	mov h.spill1.MainControlT_tmp_54_188 h.spill1.MainControlT_tmp_53_187
	and h.spill1.MainControlT_tmp_54_188 0x1
	mov h.spill1.MainControlT_tmp_55_189 h.spill1.MainControlT_tmp_54_188
	and h.spill1.MainControlT_tmp_55_189 0x1
	jmpneq LABEL_FALSE_55 m.local_metadata__facts_fragment36 0x1
	jmpeq LABEL_TRUE_55 h.spill1.MainControlT_tmp_55_189 0x0
	jmpeq LABEL_TRUE_55 m.local_metadata__origin63 0x7
	LABEL_FALSE_55 :	jmpeq LABEL_TRUE_56 m.local_metadata__target_truncated15 0x1
	jmpneq LABEL_TRUE_56 m.local_metadata__facts_missing42 0x0
	jmpneq LABEL_TRUE_56 m.local_metadata__facts_overhang43 0x0
	jmpneq LABEL_FALSE_57 m.local_metadata__parsed_step1 0x0
	jmpneq LABEL_FALSE_57 m.local_metadata__parsed_side0 0x0
	mov h.spill3.MainControlT_tmp_341_371 h.ipv4.version_ihl
	and h.spill3.MainControlT_tmp_341_371 0xF
	mov h.spill3.MainControlT_tmp_342_372 h.spill3.MainControlT_tmp_341_371
	and h.spill3.MainControlT_tmp_342_372 0xF
	mov h.spill4.MainControlT_key_487 h.spill3.MainControlT_tmp_342_372
	mov h.spill3.MainControlT_tmp_343_373 h.ipv4.flags_fragment
	shr h.spill3.MainControlT_tmp_343_373 0xE
	mov h.spill3.MainControlT_tmp_344_374 h.spill3.MainControlT_tmp_343_373
	and h.spill3.MainControlT_tmp_344_374 0x3
	mov h.spill3.MainControlT_tmp_345_375 h.spill3.MainControlT_tmp_344_374
	and h.spill3.MainControlT_tmp_345_375 0x3
	mov h.spill4.MainControlT_key_0_488 h.spill3.MainControlT_tmp_345_375
	mov h.spill3.MainControlT_tmp_346_376 h.ipv4.flags_fragment
	and h.spill3.MainControlT_tmp_346_376 0x3FFF
	mov h.spill3.MainControlT_tmp_347_377 h.spill3.MainControlT_tmp_346_376
	and h.spill3.MainControlT_tmp_347_377 0x3FFF
	mov h.spill4.MainControlT_key_1_489 h.spill3.MainControlT_tmp_347_377
	mov m.Main__ipv4_ingress_acl_1_ethernet_dst h.ethernet.dst
	mov m.Main__ipv4_ingress_acl_1_ethernet_src h.ethernet.src
	mov m.Main__ipv4_ingress_acl_1_arp_isValid 1
	jmpv LABEL_END_61 h.arp
	mov m.Main__ipv4_ingress_acl_1_arp_isValid 0
	LABEL_END_61 :	mov m.Main__ipv4_ingress_acl_1_arp_operation h.arp.operation
	mov m.Main__ipv4_ingress_acl_1_ipv4_tos h.ipv4.tos
	mov m.Main__ipv4_ingress_acl_1_ipv4_total_length h.ipv4.total_length
	mov m.Main__ipv4_ingress_acl_1_ipv4_identification h.ipv4.identification
	mov m.Main__ipv4_ingress_acl_1_ipv4_ttl h.ipv4.ttl
	mov m.Main__ipv4_ingress_acl_1_ipv4_protocol h.ipv4.protocol
	mov m.Main__ipv4_ingress_acl_1_transport_src_port h.transport.src_port
	mov m.Main__ipv4_ingress_acl_1_transport_dst_port h.transport.dst_port
	mov m.Main__ipv4_ingress_acl_1_transport_identifier h.transport.identifier
	mov m.Main__ipv4_ingress_acl_1_transport_sequence h.transport.sequence
	mov m.Main__ipv4_ingress_acl_1_tcp_offset_and_flags h.tcp.offset_and_flags
	mov m.Main__ipv4_ingress_acl_1_tcp_window h.tcp.window
	mov h.key3.field0 m.local_metadata__settings_filter_bank19
	mov h.key3.field1 m.Main__ipv4_ingress_acl_1_ethernet_dst
	mov h.key3.field2 m.Main__ipv4_ingress_acl_1_ethernet_src
	mov h.key3.field3 m.Main__ipv4_ingress_acl_1_arp_isValid
	mov h.key3.field4 m.Main__ipv4_ingress_acl_1_arp_operation
	mov h.key3.field5 h.spill4.MainControlT_key_487
	mov h.key3.field6 m.Main__ipv4_ingress_acl_1_ipv4_tos
	mov h.key3.field7 m.Main__ipv4_ingress_acl_1_ipv4_total_length
	mov h.key3.field8 m.Main__ipv4_ingress_acl_1_ipv4_identification
	mov h.key3.field9 h.spill4.MainControlT_key_0_488
	mov h.key3.field10 h.spill4.MainControlT_key_1_489
	mov h.key3.field11 m.Main__ipv4_ingress_acl_1_ipv4_ttl
	mov h.key3.field12 m.Main__ipv4_ingress_acl_1_ipv4_protocol
	mov h.key3.field13 m.local_metadata__parsed_ipv4_src11
	mov h.key3.field14 m.local_metadata__parsed_ipv4_dst12
	mov h.key3.field15 m.Main__ipv4_ingress_acl_1_transport_src_port
	mov h.key3.field16 m.Main__ipv4_ingress_acl_1_transport_dst_port
	mov h.key3.field17 m.Main__ipv4_ingress_acl_1_transport_identifier
	mov h.key3.field18 m.Main__ipv4_ingress_acl_1_transport_sequence
	mov h.key3.field19 m.Main__ipv4_ingress_acl_1_tcp_offset_and_flags
	mov h.key3.field20 m.Main__ipv4_ingress_acl_1_tcp_window
	mov h.key3.field21 h.spill4.MainControlT_length_473
	table _ipv4_ingress_acl_1
	jmp LABEL_END_51
	LABEL_FALSE_57 :	jmpneq LABEL_END_51 m.local_metadata__parsed_step1 0x0
	jmpneq LABEL_END_51 m.local_metadata__parsed_side0 0x1
	mov h.spill3.MainControlT_tmp_348_378 h.ipv6.version_traffic_class_flow_la0
	shr h.spill3.MainControlT_tmp_348_378 0x14
	mov h.spill3.MainControlT_tmp_349_379 h.spill3.MainControlT_tmp_348_378
	and h.spill3.MainControlT_tmp_349_379 0xFF
	mov h.spill3.MainControlT_tmp_350_380 h.spill3.MainControlT_tmp_349_379
	and h.spill3.MainControlT_tmp_350_380 0xFF
	mov h.spill4.MainControlT_key_2_490 h.spill3.MainControlT_tmp_350_380
	mov h.spill3.MainControlT_tmp_351_381 h.ipv6.version_traffic_class_flow_la0
	and h.spill3.MainControlT_tmp_351_381 0xFFFFF
	mov h.spill3.MainControlT_tmp_352_382 h.spill3.MainControlT_tmp_351_381
	and h.spill3.MainControlT_tmp_352_382 0xFFFFF
	mov h.spill4.MainControlT_key_3_491 h.spill3.MainControlT_tmp_352_382
	mov m.Main__ipv6_ingress_acl_1_ethernet_dst h.ethernet.dst
	mov m.Main__ipv6_ingress_acl_1_ethernet_src h.ethernet.src
	mov m.Main__ipv6_ingress_acl_1_ipv6_payload_length h.ipv6.payload_length
	mov m.Main__ipv6_ingress_acl_1_ipv6_next_header h.ipv6.next_header
	mov m.Main__ipv6_ingress_acl_1_ipv6_hop_limit h.ipv6.hop_limit
	mov h.spill0.Main__ipv6_ingress_acl_1_ipv6_src_105 h.ipv6.src
	mov h.spill0.Main__ipv6_ingress_acl_1_ipv6_dst_106 h.ipv6.dst
	mov h.spill0._ipv6_ingress_acl_1_tcp_offset_and_flags_107 h.tcp.offset_and_flags
	mov h.key4.field0 m.local_metadata__settings_filter_bank19
	mov h.key4.field1 m.Main__ipv6_ingress_acl_1_ethernet_dst
	mov h.key4.field2 m.Main__ipv6_ingress_acl_1_ethernet_src
	mov h.key4.field3 h.spill4.MainControlT_key_2_490
	mov h.key4.field4 h.spill4.MainControlT_key_3_491
	mov h.key4.field5 m.Main__ipv6_ingress_acl_1_ipv6_payload_length
	mov h.key4.field6 m.Main__ipv6_ingress_acl_1_ipv6_next_header
	mov h.key4.field7 m.Main__ipv6_ingress_acl_1_ipv6_hop_limit
	mov h.key4.field8 h.spill0.Main__ipv6_ingress_acl_1_ipv6_src_105
	mov h.key4.field9 h.spill0.Main__ipv6_ingress_acl_1_ipv6_dst_106
	mov h.key4.field10 m.local_metadata__parsed_ipv6_payload13
	mov h.key4.field11 h.spill0._ipv6_ingress_acl_1_tcp_offset_and_flags_107
	mov h.key4.field12 h.spill4.MainControlT_length_473
	table _ipv6_ingress_acl_1
	jmp LABEL_END_51
	LABEL_TRUE_56 :	mov m.local_metadata__reason64 0x16
	jmp LABEL_END_51
	LABEL_TRUE_55 :	mov m.local_metadata__reason64 0xA
	jmp LABEL_END_51
	LABEL_TRUE_50 :	mov m.local_metadata__reason64 0x4
	jmp LABEL_END_51
	LABEL_TRUE_49 :	mov m.local_metadata__reason64 0x5
	LABEL_END_51 :	jmpneq LABEL_END_63 m.local_metadata__reason64 0x0
	jmpnv LABEL_FALSE_60 h.ipv4
	mov h.spill1.MainControlT_tmp_120_236 m.local_metadata__parsed_step1
	shr h.spill1.MainControlT_tmp_120_236 0x1
	mov h.spill1.MainControlT_tmp_121_237 h.spill1.MainControlT_tmp_120_236
	and h.spill1.MainControlT_tmp_121_237 0x3
	mov h.spill1.MainControlT_tmp_122_238 h.spill1.MainControlT_tmp_121_237
	and h.spill1.MainControlT_tmp_122_238 0x3
	mov h.spill1.MainControlT_tmp_124_239 h.transport.src_port
	shr h.spill1.MainControlT_tmp_124_239 0x8
	mov h.spill1.MainControlT_tmp_125_240 h.spill1.MainControlT_tmp_124_239
	and h.spill1.MainControlT_tmp_125_240 0xFF
	mov h.spill1.MainControlT_tmp_126_241 h.spill1.MainControlT_tmp_125_240
	and h.spill1.MainControlT_tmp_126_241 0xFF
	jmpneq LABEL_FALSE_61 m.local_metadata__parsed_has_ipv64 0x0
	jmpneq LABEL_FALSE_61 h.ipv4.protocol 0x1
	jmpneq LABEL_FALSE_61 h.spill1.MainControlT_tmp_122_238 0x0
	jmpneq LABEL_FALSE_61 h.spill1.MainControlT_tmp_126_241 0x8
	jmpneq LABEL_FALSE_61 m.local_metadata__facts_to_us39 0x1
	jmpneq LABEL_FALSE_61 m.local_metadata__parsed_side0 0x0
	mov m.local_metadata__reason64 0x9
	jmp LABEL_END_63
	LABEL_FALSE_61 :	mov h.spill1.MainControlT_tmp_116_233 m.local_metadata__parsed_step1
	shr h.spill1.MainControlT_tmp_116_233 0x1
	mov h.spill1.MainControlT_tmp_117_234 h.spill1.MainControlT_tmp_116_233
	and h.spill1.MainControlT_tmp_117_234 0x3
	mov h.spill1.MainControlT_tmp_118_235 h.spill1.MainControlT_tmp_117_234
	and h.spill1.MainControlT_tmp_118_235 0x3
	jmpneq LABEL_FALSE_62 m.local_metadata__parsed_has_ipv64 0x0
	jmpneq LABEL_FALSE_62 h.ipv4.protocol 0x1
	jmpneq LABEL_FALSE_62 h.spill1.MainControlT_tmp_118_235 0x0
	jmpneq LABEL_FALSE_62 m.local_metadata__settings_allow_icmp21 0x0
	mov m.local_metadata__reason64 0x1A
	jmp LABEL_END_63
	LABEL_FALSE_62 :	mov h.spill1.MainControlT_tmp_100_221 m.local_metadata__parsed_step1
	shr h.spill1.MainControlT_tmp_100_221 0x1
	mov h.spill1.MainControlT_tmp_101_222 h.spill1.MainControlT_tmp_100_221
	and h.spill1.MainControlT_tmp_101_222 0x3
	mov h.spill1.MainControlT_tmp_102_223 h.spill1.MainControlT_tmp_101_222
	and h.spill1.MainControlT_tmp_102_223 0x3
	mov h.spill1.MainControlT_tmp_104_224 h.transport.src_port
	shr h.spill1.MainControlT_tmp_104_224 0x8
	mov h.spill1.MainControlT_tmp_105_225 h.spill1.MainControlT_tmp_104_224
	and h.spill1.MainControlT_tmp_105_225 0xFF
	mov h.spill1.MainControlT_tmp_106_226 h.spill1.MainControlT_tmp_105_225
	and h.spill1.MainControlT_tmp_106_226 0xFF
	mov h.spill1.MainControlT_tmp_108_227 h.transport.src_port
	shr h.spill1.MainControlT_tmp_108_227 0x8
	mov h.spill1.MainControlT_tmp_109_228 h.spill1.MainControlT_tmp_108_227
	and h.spill1.MainControlT_tmp_109_228 0xFF
	mov h.spill1.MainControlT_tmp_110_229 h.spill1.MainControlT_tmp_109_228
	and h.spill1.MainControlT_tmp_110_229 0xFF
	mov h.spill1.MainControlT_tmp_112_230 h.transport.src_port
	shr h.spill1.MainControlT_tmp_112_230 0x8
	mov h.spill1.MainControlT_tmp_113_231 h.spill1.MainControlT_tmp_112_230
	and h.spill1.MainControlT_tmp_113_231 0xFF
	mov h.spill1.MainControlT_tmp_114_232 h.spill1.MainControlT_tmp_113_231
	and h.spill1.MainControlT_tmp_114_232 0xFF
	jmpneq LABEL_FALSE_63 m.local_metadata__parsed_has_ipv64 0x0
	jmpneq LABEL_FALSE_63 h.ipv4.protocol 0x1
	jmpneq LABEL_FALSE_63 h.spill1.MainControlT_tmp_102_223 0x0
	jmpneq LABEL_FALSE_63 m.local_metadata__destination_found57 0x1
	jmpeq LABEL_TRUE_63 h.spill1.MainControlT_tmp_106_226 0x3
	jmpeq LABEL_TRUE_63 h.spill1.MainControlT_tmp_110_229 0xB
	jmpeq LABEL_TRUE_63 h.spill1.MainControlT_tmp_114_232 0xC
	jmpneq LABEL_FALSE_63 m.local_metadata__settings_verify_icmp_checksum25 0x1
	jmpneq LABEL_FALSE_63 m.local_metadata__target_icmp_checksum_good17 0x0
	LABEL_TRUE_63 :	mov m.local_metadata__reason64 0xD
	jmp LABEL_END_63
	LABEL_FALSE_63 :	jmpneq LABEL_FALSE_64 m.local_metadata__facts_group_mac38 0x1
	mov m.local_metadata__reason64 0x18
	jmp LABEL_END_63
	LABEL_FALSE_64 :	mov h.spill1.MainControlT_tmp_94_217 h.ipv4.flags_fragment
	and h.spill1.MainControlT_tmp_94_217 0x3FFF
	mov h.spill1.MainControlT_tmp_95_218 h.spill1.MainControlT_tmp_94_217
	and h.spill1.MainControlT_tmp_95_218 0x3FFF
	mov h.spill1.MainControlT_tmp_97_219 h.spill1.MainControlT_tmp_95_218
	and h.spill1.MainControlT_tmp_97_219 0x1FFF
	mov h.spill1.MainControlT_tmp_98_220 h.spill1.MainControlT_tmp_97_219
	and h.spill1.MainControlT_tmp_98_220 0x1FFF
	jmpneq LABEL_FALSE_65 m.local_metadata__parsed_has_ipv64 0x1
	jmpeq LABEL_FALSE_65 h.spill1.MainControlT_tmp_98_220 0x0
	jmpeq LABEL_FALSE_65 m.local_metadata__parsed_step1 0x2
	jmpeq LABEL_FALSE_65 m.local_metadata__source_port_mask61 0x0
	mov m.local_metadata__reason64 0xC
	jmp LABEL_END_63
	LABEL_FALSE_65 :	mov h.spill1.MainControlT_tmp_78_205 m.local_metadata__parsed_step1
	shr h.spill1.MainControlT_tmp_78_205 0x1
	mov h.spill1.MainControlT_tmp_79_206 h.spill1.MainControlT_tmp_78_205
	and h.spill1.MainControlT_tmp_79_206 0x3
	mov h.spill1.MainControlT_tmp_80_207 h.spill1.MainControlT_tmp_79_206
	and h.spill1.MainControlT_tmp_80_207 0x3
	mov h.spill1.MainControlT_tmp_82_208 h.transport.src_port
	shr h.spill1.MainControlT_tmp_82_208 0x8
	mov h.spill1.MainControlT_tmp_83_209 h.spill1.MainControlT_tmp_82_208
	and h.spill1.MainControlT_tmp_83_209 0xFF
	mov h.spill1.MainControlT_tmp_84_210 h.spill1.MainControlT_tmp_83_209
	and h.spill1.MainControlT_tmp_84_210 0xFF
	mov h.spill1.MainControlT_tmp_86_211 h.transport.src_port
	shr h.spill1.MainControlT_tmp_86_211 0x8
	mov h.spill1.MainControlT_tmp_87_212 h.spill1.MainControlT_tmp_86_211
	and h.spill1.MainControlT_tmp_87_212 0xFF
	mov h.spill1.MainControlT_tmp_88_213 h.spill1.MainControlT_tmp_87_212
	and h.spill1.MainControlT_tmp_88_213 0xFF
	mov h.spill1.MainControlT_tmp_90_214 h.transport.src_port
	shr h.spill1.MainControlT_tmp_90_214 0x8
	mov h.spill1.MainControlT_tmp_91_215 h.spill1.MainControlT_tmp_90_214
	and h.spill1.MainControlT_tmp_91_215 0xFF
	mov h.spill1.MainControlT_tmp_92_216 h.spill1.MainControlT_tmp_91_215
	and h.spill1.MainControlT_tmp_92_216 0xFF
	jmpneq LABEL_FALSE_66 m.local_metadata__parsed_has_ipv64 0x1
	jmpneq LABEL_FALSE_66 h.ipv4.protocol 0x1
	jmpneq LABEL_FALSE_66 h.spill1.MainControlT_tmp_80_207 0x0
	jmpnv LABEL_FALSE_66 h.transport
	jmpeq LABEL_TRUE_66 h.spill1.MainControlT_tmp_84_210 0x3
	jmpeq LABEL_TRUE_66 h.spill1.MainControlT_tmp_88_213 0xB
	jmpeq LABEL_TRUE_66 h.spill1.MainControlT_tmp_92_216 0xC
	LABEL_FALSE_66 :	mov h.spill1.MainControlT_tmp_68_198 h.ipv6.version_traffic_class_flow_la0
	shr h.spill1.MainControlT_tmp_68_198 0x14
	mov h.spill1.MainControlT_tmp_69_199 h.spill1.MainControlT_tmp_68_198
	and h.spill1.MainControlT_tmp_69_199 0xFF
	mov h.spill1.MainControlT_tmp_70_200 h.spill1.MainControlT_tmp_69_199
	and h.spill1.MainControlT_tmp_70_200 0xFF
	mov h.spill1.MainControlT_tmp_72_201 h.spill1.MainControlT_tmp_70_200
	and h.spill1.MainControlT_tmp_72_201 0x3
	mov h.spill1.MainControlT_tmp_73_202 h.spill1.MainControlT_tmp_72_201
	and h.spill1.MainControlT_tmp_73_202 0x3
	mov h.spill1.MainControlT_tmp_75_203 h.ipv4.tos
	and h.spill1.MainControlT_tmp_75_203 0x3
	mov h.spill1.MainControlT_tmp_76_204 h.spill1.MainControlT_tmp_75_203
	and h.spill1.MainControlT_tmp_76_204 0x3
	jmpneq LABEL_FALSE_67 m.local_metadata__parsed_has_ipv64 0x1
	jmpneq LABEL_FALSE_67 m.local_metadata__settings_propagate_ecn26 0x1
	jmpneq LABEL_FALSE_67 h.spill1.MainControlT_tmp_73_202 0x3
	jmpneq LABEL_FALSE_67 h.spill1.MainControlT_tmp_76_204 0x0
	mov m.local_metadata__reason64 0x1D
	mov m.local_metadata__needs_softwire69 0x1
	jmp LABEL_END_63
	LABEL_FALSE_67 :	jmpneq LABEL_FALSE_68 m.local_metadata__parsed_has_ipv64 0x1
	jmpneq LABEL_FALSE_68 m.local_metadata__settings_hairpinning20 0x1
	jmpneq LABEL_FALSE_68 m.local_metadata__destination_found57 0x1
	mov m.local_metadata__reason64 0x3
	mov m.local_metadata__needs_softwire69 0x1
	jmp LABEL_END_63
	LABEL_FALSE_68 :	mov h.spill1.MainControlT_tmp_64_195 h.ipv4.ttl
	shr h.spill1.MainControlT_tmp_64_195 0x1
	mov h.spill1.MainControlT_tmp_65_196 h.spill1.MainControlT_tmp_64_195
	and h.spill1.MainControlT_tmp_65_196 0x7F
	mov h.spill1.MainControlT_tmp_66_197 h.spill1.MainControlT_tmp_65_196
	and h.spill1.MainControlT_tmp_66_197 0x7F
	jmpneq LABEL_FALSE_69 h.spill1.MainControlT_tmp_66_197 0x0
	jmpeq LABEL_TRUE_69 m.local_metadata__parsed_has_ipv64 0x0
	jmpeq LABEL_TRUE_69 m.local_metadata__settings_decrement_ttl23 0x1
	LABEL_FALSE_69 :	jmpneq LABEL_FALSE_70 m.local_metadata__parsed_has_ipv64 0x0
	jmpneq LABEL_FALSE_70 m.local_metadata__facts_over_mtu44 0x0
	mov m.local_metadata__reason64 0x1
	mov m.local_metadata__needs_softwire69 0x1
	jmp LABEL_END_63
	LABEL_FALSE_70 :	jmpneq LABEL_FALSE_71 m.local_metadata__facts_over_mtu44 0x0
	mov m.local_metadata__reason64 0x2
	mov m.local_metadata__needs_softwire69 0x1
	jmp LABEL_END_63
	LABEL_FALSE_71 :	mov h.spill1.MainControlT_tmp_57_190 h.ipv4.flags_fragment
	shr h.spill1.MainControlT_tmp_57_190 0xE
	mov h.spill1.MainControlT_tmp_58_191 h.spill1.MainControlT_tmp_57_190
	and h.spill1.MainControlT_tmp_58_191 0x3
	mov h.spill1.MainControlT_tmp_59_192 h.spill1.MainControlT_tmp_58_191
	and h.spill1.MainControlT_tmp_59_192 0x3
	mov h.spill1.MainControlT_tmp_61_193 h.spill1.MainControlT_tmp_59_192
	and h.spill1.MainControlT_tmp_61_193 0x1
	mov h.spill1.MainControlT_tmp_62_194 h.spill1.MainControlT_tmp_61_193
	and h.spill1.MainControlT_tmp_62_194 0x1
	jmpneq LABEL_FALSE_72 h.spill1.MainControlT_tmp_62_194 0x1
	mov m.local_metadata__reason64 0x12
	mov m.local_metadata__needs_softwire69 0x1
	jmp LABEL_END_63
	LABEL_FALSE_72 :	jmpneq LABEL_FALSE_73 m.local_metadata__parsed_has_ipv64 0x0
	mov m.local_metadata__reason64 0x7
	mov m.local_metadata__needs_softwire69 0x1
	jmp LABEL_END_63
	LABEL_FALSE_73 :	mov m.local_metadata__reason64 0x6
	mov m.local_metadata__needs_softwire69 0x1
	jmp LABEL_END_63
	LABEL_TRUE_69 :	mov m.local_metadata__reason64 0x11
	mov m.local_metadata__needs_softwire69 0x1
	jmp LABEL_END_63
	LABEL_TRUE_66 :	mov m.local_metadata__reason64 0xD
	jmp LABEL_END_63
	LABEL_FALSE_60 :	jmpnv LABEL_FALSE_74 h.ipv6
	mov h.spill1.MainControlT_tmp_144_254 m.local_metadata__parsed_ipv6_payload13
	shr h.spill1.MainControlT_tmp_144_254 0x18
	mov h.spill1.MainControlT_tmp_145_255 h.spill1.MainControlT_tmp_144_254
	and h.spill1.MainControlT_tmp_145_255 0xFF
	mov h.spill1.MainControlT_tmp_146_256 h.spill1.MainControlT_tmp_145_255
	and h.spill1.MainControlT_tmp_146_256 0xFF
	mov h.spill1.MainControlT_tmp_148_257 m.local_metadata__parsed_ipv6_payload13
	shr h.spill1.MainControlT_tmp_148_257 0x18
	mov h.spill1.MainControlT_tmp_149_258 h.spill1.MainControlT_tmp_148_257
	and h.spill1.MainControlT_tmp_149_258 0xFF
	mov h.spill1.MainControlT_tmp_150_259 h.spill1.MainControlT_tmp_149_258
	and h.spill1.MainControlT_tmp_150_259 0xFF
	jmpneq LABEL_FALSE_75 h.ipv6.next_header 0x3A
	jmpneq LABEL_FALSE_75 h.ipv6.hop_limit 0xFF
	jmpeq LABEL_TRUE_75 h.spill1.MainControlT_tmp_146_256 0x87
	jmpeq LABEL_TRUE_75 h.spill1.MainControlT_tmp_150_259 0x88
	LABEL_FALSE_75 :	mov h.spill1.MainControlT_tmp_140_251 m.local_metadata__parsed_ipv6_payload13
	shr h.spill1.MainControlT_tmp_140_251 0x18
	mov h.spill1.MainControlT_tmp_141_252 h.spill1.MainControlT_tmp_140_251
	and h.spill1.MainControlT_tmp_141_252 0xFF
	mov h.spill1.MainControlT_tmp_142_253 h.spill1.MainControlT_tmp_141_252
	and h.spill1.MainControlT_tmp_142_253 0xFF
	jmpneq LABEL_FALSE_76 h.ipv6.next_header 0x3A
	jmpneq LABEL_FALSE_76 h.spill1.MainControlT_tmp_142_253 0x80
	mov m.local_metadata__reason64 0x9
	jmp LABEL_END_63
	LABEL_FALSE_76 :	mov h.spill1.MainControlT_tmp_136_248 m.local_metadata__parsed_ipv6_payload13
	shr h.spill1.MainControlT_tmp_136_248 0x1F
	mov h.spill1.MainControlT_tmp_137_249 h.spill1.MainControlT_tmp_136_248
	and h.spill1.MainControlT_tmp_137_249 0x1
	mov h.spill1.MainControlT_tmp_138_250 h.spill1.MainControlT_tmp_137_249
	and h.spill1.MainControlT_tmp_138_250 0x1
	jmpneq LABEL_FALSE_77 h.ipv6.next_header 0x3A
	jmpneq LABEL_FALSE_77 m.local_metadata__settings_allow_icmp21 0x1
	jmpneq LABEL_FALSE_77 h.spill1.MainControlT_tmp_138_250 0x0
	mov m.local_metadata__reason64 0xE
	jmp LABEL_END_63
	LABEL_FALSE_77 :	mov h.spill1.MainControlT_tmp_128_242 m.local_metadata__parsed_ipv6_payload13
	shr h.spill1.MainControlT_tmp_128_242 0x18
	mov h.spill1.MainControlT_tmp_129_243 h.spill1.MainControlT_tmp_128_242
	and h.spill1.MainControlT_tmp_129_243 0xFF
	mov h.spill1.MainControlT_tmp_130_244 h.spill1.MainControlT_tmp_129_243
	and h.spill1.MainControlT_tmp_130_244 0xFF
	mov h.spill1.MainControlT_tmp_132_245 m.local_metadata__parsed_ipv6_payload13
	shr h.spill1.MainControlT_tmp_132_245 0x18
	mov h.spill1.MainControlT_tmp_133_246 h.spill1.MainControlT_tmp_132_245
	and h.spill1.MainControlT_tmp_133_246 0xFF
	mov h.spill1.MainControlT_tmp_134_247 h.spill1.MainControlT_tmp_133_246
	and h.spill1.MainControlT_tmp_134_247 0xFF
	jmpneq LABEL_FALSE_78HALF h.ipv6.next_header 0x3A
	jmpeq LABEL_TRUE_78 h.spill1.MainControlT_tmp_130_244 0x87
	jmpeq LABEL_TRUE_78 h.spill1.MainControlT_tmp_134_247 0x88
	LABEL_FALSE_78HALF :	jmpneq LABEL_FALSE_78 h.ipv6.next_header 0x3A
	jmpneq LABEL_FALSE_78 m.local_metadata__settings_allow_icmp21 0x1
	LABEL_TRUE_78 :	mov m.local_metadata__reason64 0x1C
	jmp LABEL_END_63
	LABEL_FALSE_78 :	jmpneq LABEL_FALSE_79 h.ipv6.next_header 0x3A
	mov m.local_metadata__reason64 0x1A
	jmp LABEL_END_63
	LABEL_FALSE_79 :	jmpneq LABEL_FALSE_80 m.local_metadata__parsed_step1 0x0
	jmpeq LABEL_TRUE_80 h.ipv6.next_header 0x0
	jmpeq LABEL_TRUE_80 h.ipv6.next_header 0x2B
	jmpeq LABEL_TRUE_80 h.ipv6.next_header 0x3C
	LABEL_FALSE_80 :	mov m.local_metadata__reason64 0x1B
	jmp LABEL_END_63
	LABEL_TRUE_80 :	mov m.local_metadata__reason64 0xB
	jmp LABEL_END_63
	LABEL_TRUE_75 :	mov m.local_metadata__reason64 0x8
	jmp LABEL_END_63
	LABEL_FALSE_74 :	mov m.local_metadata__reason64 0x8
	LABEL_END_63 :	jmpneq LABEL_FALSE_81 m.local_metadata__denied68 0x1
	mov m.local_metadata__reason64 0x17
	jmp LABEL_END_85
	LABEL_FALSE_81 :	jmpneq LABEL_END_85 m.local_metadata__needs_softwire69 0x1
	mov h.spill1.MainControlT_tmp_152_260 h.ipv4.flags_fragment
	and h.spill1.MainControlT_tmp_152_260 0x3FFF
	mov h.spill1.MainControlT_tmp_153_261 h.spill1.MainControlT_tmp_152_260
	and h.spill1.MainControlT_tmp_153_261 0x3FFF
	mov h.spill1.MainControlT_tmp_155_262 h.spill1.MainControlT_tmp_153_261
	and h.spill1.MainControlT_tmp_155_262 0x1FFF
	mov h.spill1.MainControlT_tmp_156_263 h.spill1.MainControlT_tmp_155_262
	and h.spill1.MainControlT_tmp_156_263 0x1FFF
	jmpneq LABEL_FALSE_83 m.local_metadata__parsed_has_ipv64 0x1
	jmpneq LABEL_FALSE_83 m.local_metadata__parsed_step1 0x2
	jmpeq LABEL_FALSE_83 h.spill1.MainControlT_tmp_156_263 0x0
	jmp LABEL_END_85
	LABEL_FALSE_83 :	jmpeq LABEL_TRUE_84 m.local_metadata__lookup_br55 0x0
	jmpneq LABEL_TRUE_84 m.local_metadata__lookup_foreign_port53 0x0
	jmpneq LABEL_END_85 m.local_metadata__parsed_has_ipv64 0x1
	jmpeq LABEL_FALSE_86 m.local_metadata__lookup_br55 m.local_metadata__lookup_arrived_br56
	mov m.local_metadata__reason64 0x10
	jmp LABEL_END_85
	LABEL_FALSE_86 :	lookahead h.view_whole
	lookahead h.view_halves
	mov h.view_saved.value h.view_whole.value
	mov h.view_whole.value h.ipv6.src
	mov h.src_128.upper_half h.view_halves.high
	mov h.view_whole.value h.view_saved.value
	lookahead h.view_whole
	lookahead h.view_halves
	mov h.view_saved.value h.view_whole.value
	mov h.view_whole.value h.ipv6.src
	mov h.src_128.lower_half h.view_halves.low
	mov h.view_whole.value h.view_saved.value
	lookahead h.view_whole
	lookahead h.view_halves
	mov h.view_saved.value h.view_whole.value
	mov h.view_whole.value m.local_metadata__lookup_b454
	mov h.local_metadata__lookup_b454_128.upper_half h.view_halves.high
	mov h.view_whole.value h.view_saved.value
	lookahead h.view_whole
	lookahead h.view_halves
	mov h.view_saved.value h.view_whole.value
	mov h.view_whole.value m.local_metadata__lookup_b454
	mov h.local_metadata__lookup_b454_128.lower_half h.view_halves.low
	mov h.view_whole.value h.view_saved.value
	xor h.src_128.upper_half h.local_metadata__lookup_b454_128.upper_half
	xor h.src_128.lower_half h.local_metadata__lookup_b454_128.lower_half
	or h.src_128.upper_half h.src_128.lower_half
	jmpeq LABEL_END_85 h.src_128.upper_half 0x0
	mov m.local_metadata__reason64 0x10
	jmp LABEL_END_85
	jmp LABEL_END_85
	LABEL_TRUE_84 :	jmpneq LABEL_FALSE_88 m.local_metadata__parsed_has_ipv64 0x1
	mov m.local_metadata__reason64 0x10
	jmp LABEL_END_85
	LABEL_FALSE_88 :	jmpneq LABEL_FALSE_89 h.ipv4.protocol 0x1
	mov m.local_metadata__reason64 0x13
	jmp LABEL_END_85
	LABEL_FALSE_89 :	mov m.local_metadata__reason64 0xF
	LABEL_END_85 :	jmpeq LABEL_TRUE_90 m.local_metadata__reason64 0x1
	jmpeq LABEL_TRUE_90 m.local_metadata__reason64 0x7
	jmpeq LABEL_TRUE_91 m.local_metadata__reason64 0x2
	jmpeq LABEL_TRUE_91 m.local_metadata__reason64 0x6
	jmpeq LABEL_TRUE_91 m.local_metadata__reason64 0x3
	jmp LABEL_END_94
	LABEL_TRUE_91 :	jmpneq LABEL_END_96 m.local_metadata__settings_propagate_ecn26 0x1
	mov h.spill1.MainControlT_tmp_168_271 h.ipv6.version_traffic_class_flow_la0
	shr h.spill1.MainControlT_tmp_168_271 0x14
	mov h.spill1.MainControlT_tmp_169_272 h.spill1.MainControlT_tmp_168_271
	and h.spill1.MainControlT_tmp_169_272 0xFF
	mov h.spill1.MainControlT_tmp_170_273 h.spill1.MainControlT_tmp_169_272
	and h.spill1.MainControlT_tmp_170_273 0xFF
	mov h.spill1.MainControlT_tmp_172_274 h.spill1.MainControlT_tmp_170_273
	and h.spill1.MainControlT_tmp_172_274 0x3
	mov h.spill1.MainControlT_tmp_173_275 h.spill1.MainControlT_tmp_172_274
	and h.spill1.MainControlT_tmp_173_275 0x3
	jmpneq LABEL_FALSE_93 h.spill1.MainControlT_tmp_173_275 0x3
	mov h.spill3.MainControlT_tmp_375_399 h.ipv4.tos
	and h.spill3.MainControlT_tmp_375_399 0xFC
	mov h.ipv4.tos h.spill3.MainControlT_tmp_375_399
	or h.ipv4.tos 0x3
	mov m.local_metadata__rewritten70 0x1
	jmp LABEL_END_96
	LABEL_FALSE_93 :	mov h.spill1.MainControlT_tmp_158_264 h.ipv6.version_traffic_class_flow_la0
	shr h.spill1.MainControlT_tmp_158_264 0x14
	mov h.spill1.MainControlT_tmp_159_265 h.spill1.MainControlT_tmp_158_264
	and h.spill1.MainControlT_tmp_159_265 0xFF
	mov h.spill1.MainControlT_tmp_160_266 h.spill1.MainControlT_tmp_159_265
	and h.spill1.MainControlT_tmp_160_266 0xFF
	mov h.spill1.MainControlT_tmp_162_267 h.spill1.MainControlT_tmp_160_266
	and h.spill1.MainControlT_tmp_162_267 0x3
	mov h.spill1.MainControlT_tmp_163_268 h.spill1.MainControlT_tmp_162_267
	and h.spill1.MainControlT_tmp_163_268 0x3
	mov h.spill1.MainControlT_tmp_165_269 h.ipv4.tos
	and h.spill1.MainControlT_tmp_165_269 0x3
	mov h.spill1.MainControlT_tmp_166_270 h.spill1.MainControlT_tmp_165_269
	and h.spill1.MainControlT_tmp_166_270 0x3
	jmpneq LABEL_END_96 h.spill1.MainControlT_tmp_163_268 0x1
	jmpneq LABEL_END_96 h.spill1.MainControlT_tmp_166_270 0x2
	mov h.spill3.MainControlT_tmp_376_400 h.ipv4.tos
	and h.spill3.MainControlT_tmp_376_400 0xFC
	mov h.ipv4.tos h.spill3.MainControlT_tmp_376_400
	or h.ipv4.tos 0x1
	mov m.local_metadata__rewritten70 0x1
	LABEL_END_96 :	jmpneq LABEL_END_99 m.local_metadata__settings_decrement_ttl23 0x1
	jmpeq LABEL_END_99 m.local_metadata__reason64 0x3
	add h.ipv4.ttl 0xFF
	mov m.local_metadata__rewritten70 0x1
	LABEL_END_99 :	mov h.ether_type.value 0x800
	invalidate h.ipv6
	invalidate h.encap_limit
	jmpeq LABEL_END_94 m.local_metadata__facts_over_mss45 0x0
	mov h.tcp_option.value m.local_metadata__settings_max_mss32
	mov m.local_metadata__clamped71 0x1
	jmp LABEL_END_94
	LABEL_TRUE_90 :	mov h.ether_type.value 0x86DD
	validate h.ipv6
	mov h.spill3.MainControlT_tmp_353_383 h.ipv6.version_traffic_class_flow_la0
	and h.spill3.MainControlT_tmp_353_383 0xFFFFFFF
	mov h.spill3.MainControlT_tmp_354_384 m.local_metadata__facts_ipv6_start46
	shr h.spill3.MainControlT_tmp_354_384 0x1C
	mov h.spill3.MainControlT_tmp_355_385 h.spill3.MainControlT_tmp_354_384
	and h.spill3.MainControlT_tmp_355_385 0xF
	mov h.spill3.MainControlT_tmp_356_386 h.spill3.MainControlT_tmp_355_385
	and h.spill3.MainControlT_tmp_356_386 0xF
	mov h.spill3.MainControlT_tmp_359_387 h.spill3.MainControlT_tmp_356_386
	shl h.spill3.MainControlT_tmp_359_387 0x1C
	mov h.spill3.MainControlT_tmp_360_388 h.spill3.MainControlT_tmp_359_387
	and h.spill3.MainControlT_tmp_360_388 0xF0000000
	mov h.ipv6.version_traffic_class_flow_la0 h.spill3.MainControlT_tmp_353_383
	or h.ipv6.version_traffic_class_flow_la0 h.spill3.MainControlT_tmp_360_388
	mov h.spill3.MainControlT_tmp_361_389 h.ipv6.version_traffic_class_flow_la0
	and h.spill3.MainControlT_tmp_361_389 0xF00FFFFF
	mov h.spill3.MainControlT_tmp_362_390 m.local_metadata__facts_ipv6_start46
	shr h.spill3.MainControlT_tmp_362_390 0x14
	mov h.spill3.MainControlT_tmp_363_391 h.spill3.MainControlT_tmp_362_390
	and h.spill3.MainControlT_tmp_363_391 0xFF
	mov h.spill3.MainControlT_tmp_364_392 h.spill3.MainControlT_tmp_363_391
	and h.spill3.MainControlT_tmp_364_392 0xFF
	mov h.spill3.MainControlT_tmp_367_393 h.spill3.MainControlT_tmp_364_392
	shl h.spill3.MainControlT_tmp_367_393 0x14
	mov h.spill3.MainControlT_tmp_368_394 h.spill3.MainControlT_tmp_367_393
	and h.spill3.MainControlT_tmp_368_394 0xFF00000
	mov h.ipv6.version_traffic_class_flow_la0 h.spill3.MainControlT_tmp_361_389
	or h.ipv6.version_traffic_class_flow_la0 h.spill3.MainControlT_tmp_368_394
	mov h.spill3.MainControlT_tmp_369_395 h.ipv6.version_traffic_class_flow_la0
	and h.spill3.MainControlT_tmp_369_395 0xFFF00000
	mov h.spill3.MainControlT_tmp_370_396 m.local_metadata__facts_ipv6_start46
	and h.spill3.MainControlT_tmp_370_396 0xFFFFF
	mov h.spill3.MainControlT_tmp_371_397 h.spill3.MainControlT_tmp_370_396
	and h.spill3.MainControlT_tmp_371_397 0xFFFFF
	mov h.spill3.MainControlT_tmp_374_398 h.spill3.MainControlT_tmp_371_397
	and h.spill3.MainControlT_tmp_374_398 0xFFFFF
	mov h.ipv6.version_traffic_class_flow_la0 h.spill3.MainControlT_tmp_369_395
	or h.ipv6.version_traffic_class_flow_la0 h.spill3.MainControlT_tmp_374_398
	mov h.ipv6.payload_length h.ipv4.total_length
	mov h.ipv6.next_header 0x4
	mov h.ipv6.hop_limit 0xFF
	mov h.ipv6.dst m.local_metadata__lookup_b454
	add h.ipv4.ttl 0xFF
	mov m.local_metadata__rewritten70 0x1
	mov h.key5.field0 m.local_metadata__lookup_br55
	table _br_addresses_0
	jmpeq LABEL_END_94 m.local_metadata__facts_over_mss45 0x0
	mov h.tcp_option.value m.local_metadata__settings_max_mss32
	mov m.local_metadata__clamped71 0x1
	LABEL_END_94 :	mov h.key6.field0 m.local_metadata__reason64
	table _dispatch_0
	jmpnv LABEL_END_102 h.punt
	mov h.metered.length 0x1
	meter _punt_meter_0 m.local_metadata__punt_class67 h.metered.length 0x0 m.MainControlT_LwaftrIngress_Dispatch_MeterPunt_colour
	jmpneq LABEL_END_102 m.MainControlT_LwaftrIngress_Dispatch_MeterPunt_colour 0x2
	mov m.local_metadata__outcome65 0x2
	LABEL_END_102 :	mov h.spill3.MainControlT_tmp_378_401 m.local_metadata__outcome65
	shl h.spill3.MainControlT_tmp_378_401 0x3
	and h.spill3.MainControlT_tmp_378_401 0x1F
	mov h.spill3.MainControlT_tmp_380_402 m.local_metadata__origin63
	and h.spill3.MainControlT_tmp_380_402 0x7
	mov h.spill3.MainControlT_tmp_381_403 h.spill3.MainControlT_tmp_378_401
	or h.spill3.MainControlT_tmp_381_403 h.spill3.MainControlT_tmp_380_402
	mov h.spill3.MainControlT_tmp_383_404 h.spill3.MainControlT_tmp_381_403
	shl h.spill3.MainControlT_tmp_383_404 0x5
	and h.spill3.MainControlT_tmp_383_404 0x3FF
	mov h.spill3.MainControlT_tmp_385_405 m.local_metadata__reason64
	and h.spill3.MainControlT_tmp_385_405 0x1F
	mov h.spill3.MainControlT_tmp_386_406 h.spill3.MainControlT_tmp_383_404
	or h.spill3.MainControlT_tmp_386_406 h.spill3.MainControlT_tmp_385_405
	mov h.spill4.MainControlT_tmp_497_471 h.spill3.MainControlT_tmp_386_406
	regadd _verdicts_0_packets h.spill4.MainControlT_tmp_497_471 1
	regadd _verdicts_0_bytes h.spill4.MainControlT_tmp_497_471 m.local_metadata__target_frame_length18
	jmpneq LABEL_END_104 m.local_metadata__rewritten70 0x1
	mov h.spill4.tmpxor_505 0xFFFF
	xor h.spill4.tmpxor_505 h.ipv4.checksum
	mov h.spill4.tmpxor_0_506 0xFFFF
	xor h.spill4.tmpxor_0_506 h.spill4.MainControlT_old_ttl_and_tos_474
	mov h.spill3.MainControlT_tmp_391_407 h.spill4.tmpxor_505
	add h.spill3.MainControlT_tmp_391_407 h.spill4.tmpxor_0_506
	mov h.spill3.MainControlT_tmp_393_408 h.ipv4.ttl
	shl h.spill3.MainControlT_tmp_393_408 0x8
	mov h.spill3.MainControlT_tmp_395_409 h.ipv4.tos
	and h.spill3.MainControlT_tmp_395_409 0xFF
	mov h.spill3.MainControlT_tmp_396_410 h.spill3.MainControlT_tmp_393_408
	or h.spill3.MainControlT_tmp_396_410 h.spill3.MainControlT_tmp_395_409
	mov h.spill4.MainControlT_sum_485 h.spill3.MainControlT_tmp_391_407
	add h.spill4.MainControlT_sum_485 h.spill3.MainControlT_tmp_396_410
	mov h.spill4.tmpxor_1_507 0xFFFF
	xor h.spill4.tmpxor_1_507 h.ipv4.checksum
	mov h.spill4.tmpxor_2_508 0xFFFF
	xor h.spill4.tmpxor_2_508 h.spill4.MainControlT_old_ttl_and_tos_474
	mov h.spill1.MainControlT_tmp_179_276 h.spill4.tmpxor_1_507
	add h.spill1.MainControlT_tmp_179_276 h.spill4.tmpxor_2_508
	mov h.spill1.MainControlT_tmp_181_277 h.ipv4.ttl
	shl h.spill1.MainControlT_tmp_181_277 0x8
	mov h.spill2.MainControlT_tmp_183_278 h.ipv4.tos
	and h.spill2.MainControlT_tmp_183_278 0xFF
	mov h.spill2.MainControlT_tmp_184_279 h.spill1.MainControlT_tmp_181_277
	or h.spill2.MainControlT_tmp_184_279 h.spill2.MainControlT_tmp_183_278
	mov h.spill2.MainControlT_tmp_186_280 h.spill1.MainControlT_tmp_179_276
	add h.spill2.MainControlT_tmp_186_280 h.spill2.MainControlT_tmp_184_279
	jmpgt LABEL_TRUE_101 h.spill2.MainControlT_tmp_186_280 0xFFFF
	jmp LABEL_END_105
	LABEL_TRUE_101 :	mov h.spill4.tmpxor_3_509 0xFFFF
	xor h.spill4.tmpxor_3_509 h.ipv4.checksum
	mov h.spill4.tmpxor_4_510 0xFFFF
	xor h.spill4.tmpxor_4_510 h.spill4.MainControlT_old_ttl_and_tos_474
	mov h.spill3.MainControlT_tmp_402_411 h.spill4.tmpxor_3_509
	add h.spill3.MainControlT_tmp_402_411 h.spill4.tmpxor_4_510
	mov h.spill3.MainControlT_tmp_404_412 h.ipv4.ttl
	shl h.spill3.MainControlT_tmp_404_412 0x8
	mov h.spill3.MainControlT_tmp_406_413 h.ipv4.tos
	and h.spill3.MainControlT_tmp_406_413 0xFF
	mov h.spill3.MainControlT_tmp_407_414 h.spill3.MainControlT_tmp_404_412
	or h.spill3.MainControlT_tmp_407_414 h.spill3.MainControlT_tmp_406_413
	mov h.spill3.MainControlT_tmp_409_415 h.spill3.MainControlT_tmp_402_411
	add h.spill3.MainControlT_tmp_409_415 h.spill3.MainControlT_tmp_407_414
	mov h.spill4.MainControlT_sum_485 h.spill3.MainControlT_tmp_409_415
	add h.spill4.MainControlT_sum_485 0xFFFF0001
	LABEL_END_105 :	jmpgt LABEL_TRUE_102 h.spill4.MainControlT_sum_485 0xFFFF
	jmp LABEL_END_106
	LABEL_TRUE_102 :	mov h.spill3.MainControlT_tmp_410_416 h.spill4.MainControlT_sum_485
	and h.spill3.MainControlT_tmp_410_416 0xFFFF
	mov h.spill3.MainControlT_tmp_411_417 h.spill4.MainControlT_sum_485
	shr h.spill3.MainControlT_tmp_411_417 0x10
	mov h.spill4.MainControlT_sum_485 h.spill3.MainControlT_tmp_410_416
	add h.spill4.MainControlT_sum_485 h.spill3.MainControlT_tmp_411_417
	LABEL_END_106 :	mov h.spill3.MainControlT_tmp_412_418 h.spill4.MainControlT_sum_485
	and h.spill3.MainControlT_tmp_412_418 0xFFFF
	mov h.spill3.MainControlT_tmp_413_419 h.spill3.MainControlT_tmp_412_418
	and h.spill3.MainControlT_tmp_413_419 0xFFFF
	mov h.spill4.tmpxor_5_511 0xFFFF
	xor h.spill4.tmpxor_5_511 h.spill3.MainControlT_tmp_413_419
	mov h.ipv4.checksum h.spill4.tmpxor_5_511
	LABEL_END_104 :	jmpneq LABEL_END_107 m.local_metadata__clamped71 0x1
	mov h.spill4.tmpxor_6_512 0xFFFF
	xor h.spill4.tmpxor_6_512 h.tcp.checksum
	mov h.spill4.tmpxor_7_513 0xFFFF
	xor h.spill4.tmpxor_7_513 h.spill4.MainControlT_old_mss_475
	mov h.spill3.MainControlT_tmp_419_420 h.spill4.tmpxor_6_512
	add h.spill3.MainControlT_tmp_419_420 h.spill4.tmpxor_7_513
	mov h.spill4.MainControlT_sum_0_486 h.spill3.MainControlT_tmp_419_420
	add h.spill4.MainControlT_sum_0_486 h.tcp_option.value
	mov h.spill4.tmpxor_8_514 0xFFFF
	xor h.spill4.tmpxor_8_514 h.tcp.checksum
	mov h.spill4.tmpxor_9_515 0xFFFF
	xor h.spill4.tmpxor_9_515 h.spill4.MainControlT_old_mss_475
	mov h.spill2.MainControlT_tmp_191_281 h.spill4.tmpxor_8_514
	add h.spill2.MainControlT_tmp_191_281 h.spill4.tmpxor_9_515
	mov h.spill2.MainControlT_tmp_193_282 h.spill2.MainControlT_tmp_191_281
	add h.spill2.MainControlT_tmp_193_282 h.tcp_option.value
	jmpgt LABEL_TRUE_104 h.spill2.MainControlT_tmp_193_282 0xFFFF
	jmp LABEL_END_108
	LABEL_TRUE_104 :	mov h.spill4.tmpxor_10_516 0xFFFF
	xor h.spill4.tmpxor_10_516 h.tcp.checksum
	mov h.spill4.tmpxor_11_517 0xFFFF
	xor h.spill4.tmpxor_11_517 h.spill4.MainControlT_old_mss_475
	mov h.spill3.MainControlT_tmp_425_421 h.spill4.tmpxor_10_516
	add h.spill3.MainControlT_tmp_425_421 h.spill4.tmpxor_11_517
	mov h.spill3.MainControlT_tmp_427_422 h.spill3.MainControlT_tmp_425_421
	add h.spill3.MainControlT_tmp_427_422 h.tcp_option.value
	mov h.spill4.MainControlT_sum_0_486 h.spill3.MainControlT_tmp_427_422
	add h.spill4.MainControlT_sum_0_486 0xFFFF0001
	LABEL_END_108 :	jmpgt LABEL_TRUE_105 h.spill4.MainControlT_sum_0_486 0xFFFF
	jmp LABEL_END_109
	LABEL_TRUE_105 :	mov h.spill3.MainControlT_tmp_428_423 h.spill4.MainControlT_sum_0_486
	and h.spill3.MainControlT_tmp_428_423 0xFFFF
	mov h.spill3.MainControlT_tmp_429_424 h.spill4.MainControlT_sum_0_486
	shr h.spill3.MainControlT_tmp_429_424 0x10
	mov h.spill4.MainControlT_sum_0_486 h.spill3.MainControlT_tmp_428_423
	add h.spill4.MainControlT_sum_0_486 h.spill3.MainControlT_tmp_429_424
	LABEL_END_109 :	mov h.spill4.MainControlT_tmp_430_425 h.spill4.MainControlT_sum_0_486
	and h.spill4.MainControlT_tmp_430_425 0xFFFF
	mov h.spill4.MainControlT_tmp_431_426 h.spill4.MainControlT_tmp_430_425
	and h.spill4.MainControlT_tmp_431_426 0xFFFF
	mov h.spill4.tmpxor_12_518 0xFFFF
	xor h.spill4.tmpxor_12_518 h.spill4.MainControlT_tmp_431_426
	mov h.tcp.checksum h.spill4.tmpxor_12_518
	LABEL_END_107 :	jmpneq LABEL_END_110 m.local_metadata__outcome65 0x0
	jmpeq LABEL_TRUE_107 m.local_metadata__reason64 0x1
	jmpeq LABEL_TRUE_107 m.local_metadata__reason64 0x7
	jmp LABEL_END_111
	LABEL_TRUE_107 :	mov h.spill4.MainControlT_tmp_433_427 h.ipv4.version_ihl
	shr h.spill4.MainControlT_tmp_433_427 0x4
	mov h.spill4.MainControlT_tmp_434_428 h.spill4.MainControlT_tmp_433_427
	and h.spill4.MainControlT_tmp_434_428 0xF
	mov h.spill4.MainControlT_tmp_435_429 h.spill4.MainControlT_tmp_434_428
	and h.spill4.MainControlT_tmp_435_429 0xF
	mov h.spill4.MainControlT_tmp_438_430 h.spill4.MainControlT_tmp_435_429
	shl h.spill4.MainControlT_tmp_438_430 0x4
	mov h.spill4.MainControlT_tmp_439_431 h.ipv4.version_ihl
	and h.spill4.MainControlT_tmp_439_431 0xF
	mov h.spill4.MainControlT_tmp_440_432 h.spill4.MainControlT_tmp_439_431
	and h.spill4.MainControlT_tmp_440_432 0xF
	mov h.spill4.MainControlT_tmp_443_433 h.spill4.MainControlT_tmp_440_432
	and h.spill4.MainControlT_tmp_443_433 0xF
	mov h.spill4.MainControlT_tmp_444_434 h.spill4.MainControlT_tmp_438_430
	or h.spill4.MainControlT_tmp_444_434 h.spill4.MainControlT_tmp_443_433
	mov h.spill4.MainControlT_tmp_446_435 h.spill4.MainControlT_tmp_444_434
	shl h.spill4.MainControlT_tmp_446_435 0x8
	mov h.spill4.MainControlT_tmp_448_436 h.ipv4.tos
	and h.spill4.MainControlT_tmp_448_436 0xFF
	mov h.spill4.MainControlT_tmp_449_437 h.spill4.MainControlT_tmp_446_435
	or h.spill4.MainControlT_tmp_449_437 h.spill4.MainControlT_tmp_448_436
	mov h.spill4.MainControlT_tmp_451_438 h.spill4.MainControlT_tmp_449_437
	shl h.spill4.MainControlT_tmp_451_438 0x10
	mov h.spill4.MainControlT_tmp_453_439 h.ipv4.total_length
	and h.spill4.MainControlT_tmp_453_439 0xFFFF
	mov m.local_metadata__parsed_ipv6_payload13 h.spill4.MainControlT_tmp_451_438
	or m.local_metadata__parsed_ipv6_payload13 h.spill4.MainControlT_tmp_453_439
	LABEL_END_111 :	mov m.local_metadata__target_frame_length18 h.spill4.MainControlT_length_473
	mov h.spill2.MainControlT_tmp_194_283 m.local_metadata__reason64
	shr h.spill2.MainControlT_tmp_194_283 0x3
	and h.spill2.MainControlT_tmp_194_283 0x1F
	mov h.spill2.MainControlT_tmp_195_284 h.spill2.MainControlT_tmp_194_283
	and h.spill2.MainControlT_tmp_195_284 0x3
	mov h.spill2.MainControlT_tmp_196_285 h.spill2.MainControlT_tmp_195_284
	and h.spill2.MainControlT_tmp_196_285 0x3
	jmpneq LABEL_END_110 h.spill2.MainControlT_tmp_196_285 0x0
	jmpeq LABEL_END_110 m.local_metadata__reason64 0x3
	mov h.spill0.Main__departure_ipv6_isValid_131 1
	jmpv LABEL_END_113 h.ipv6
	mov h.spill0.Main__departure_ipv6_isValid_131 0
	LABEL_END_113 :	mov h.key9.field0 h.spill0.Main__departure_ipv6_isValid_131
	table _departure
	jmpeq LABEL_END_114 m.local_metadata__parsed_step1 0x5
	jmpnv LABEL_FALSE_110 h.ipv6
	mov h.spill4.MainControlT_tmp_454_440 h.ipv6.version_traffic_class_flow_la0
	shr h.spill4.MainControlT_tmp_454_440 0x14
	mov h.spill4.MainControlT_tmp_455_441 h.spill4.MainControlT_tmp_454_440
	and h.spill4.MainControlT_tmp_455_441 0xFF
	mov h.spill4.MainControlT_tmp_456_442 h.spill4.MainControlT_tmp_455_441
	and h.spill4.MainControlT_tmp_456_442 0xFF
	mov h.spill4.MainControlT_key_7_495 h.spill4.MainControlT_tmp_456_442
	mov h.spill4.MainControlT_tmp_457_443 h.ipv6.version_traffic_class_flow_la0
	and h.spill4.MainControlT_tmp_457_443 0xFFFFF
	mov h.spill4.MainControlT_tmp_458_444 h.spill4.MainControlT_tmp_457_443
	and h.spill4.MainControlT_tmp_458_444 0xFFFFF
	mov h.spill4.MainControlT_key_8_496 h.spill4.MainControlT_tmp_458_444
	mov h.spill0.Main__ipv6_egress_acl_0_ethernet_dst_123 h.ethernet.dst
	mov h.spill0.Main__ipv6_egress_acl_0_ethernet_src_124 h.ethernet.src
	mov h.spill0.n__ipv6_egress_acl_0_ipv6_payload_length_125 h.ipv6.payload_length
	mov h.spill0.Main__ipv6_egress_acl_0_ipv6_next_header_126 h.ipv6.next_header
	mov h.spill0.Main__ipv6_egress_acl_0_ipv6_hop_limit_127 h.ipv6.hop_limit
	mov h.spill0.Main__ipv6_egress_acl_0_ipv6_src_128 h.ipv6.src
	mov h.spill0.Main__ipv6_egress_acl_0_ipv6_dst_129 h.ipv6.dst
	mov h.spill0.__ipv6_egress_acl_0_tcp_offset_and_flags_130 h.tcp.offset_and_flags
	mov h.key8.field0 m.local_metadata__settings_filter_bank19
	mov h.key8.field1 h.spill0.Main__ipv6_egress_acl_0_ethernet_dst_123
	mov h.key8.field2 h.spill0.Main__ipv6_egress_acl_0_ethernet_src_124
	mov h.key8.field3 h.spill4.MainControlT_key_7_495
	mov h.key8.field4 h.spill4.MainControlT_key_8_496
	mov h.key8.field5 h.spill0.n__ipv6_egress_acl_0_ipv6_payload_length_125
	mov h.key8.field6 h.spill0.Main__ipv6_egress_acl_0_ipv6_next_header_126
	mov h.key8.field7 h.spill0.Main__ipv6_egress_acl_0_ipv6_hop_limit_127
	mov h.key8.field8 h.spill0.Main__ipv6_egress_acl_0_ipv6_src_128
	mov h.key8.field9 h.spill0.Main__ipv6_egress_acl_0_ipv6_dst_129
	mov h.key8.field10 m.local_metadata__parsed_ipv6_payload13
	mov h.key8.field11 h.spill0.__ipv6_egress_acl_0_tcp_offset_and_flags_130
	mov h.key8.field12 h.spill4.MainControlT_length_473
	table _ipv6_egress_acl_0
	jmp LABEL_END_114
	LABEL_FALSE_110 :	mov h.spill4.MainControlT_tmp_459_445 h.ipv4.version_ihl
	and h.spill4.MainControlT_tmp_459_445 0xF
	mov h.spill4.MainControlT_tmp_460_446 h.spill4.MainControlT_tmp_459_445
	and h.spill4.MainControlT_tmp_460_446 0xF
	mov h.spill4.MainControlT_key_4_492 h.spill4.MainControlT_tmp_460_446
	mov h.spill4.MainControlT_tmp_461_447 h.ipv4.flags_fragment
	shr h.spill4.MainControlT_tmp_461_447 0xE
	mov h.spill4.MainControlT_tmp_462_448 h.spill4.MainControlT_tmp_461_447
	and h.spill4.MainControlT_tmp_462_448 0x3
	mov h.spill4.MainControlT_tmp_463_449 h.spill4.MainControlT_tmp_462_448
	and h.spill4.MainControlT_tmp_463_449 0x3
	mov h.spill4.MainControlT_key_5_493 h.spill4.MainControlT_tmp_463_449
	mov h.spill4.MainControlT_tmp_464_450 h.ipv4.flags_fragment
	and h.spill4.MainControlT_tmp_464_450 0x3FFF
	mov h.spill4.MainControlT_tmp_465_451 h.spill4.MainControlT_tmp_464_450
	and h.spill4.MainControlT_tmp_465_451 0x3FFF
	mov h.spill4.MainControlT_key_6_494 h.spill4.MainControlT_tmp_465_451
	mov h.spill0.Main__ipv4_egress_acl_0_ethernet_dst_108 h.ethernet.dst
	mov h.spill0.Main__ipv4_egress_acl_0_ethernet_src_109 h.ethernet.src
	mov h.spill0.Main__ipv4_egress_acl_0_arp_isValid_110 1
	jmpv LABEL_END_116 h.arp
	mov h.spill0.Main__ipv4_egress_acl_0_arp_isValid_110 0
	LABEL_END_116 :	mov h.spill0.Main__ipv4_egress_acl_0_arp_operation_111 h.arp.operation
	mov h.spill0.Main__ipv4_egress_acl_0_ipv4_tos_112 h.ipv4.tos
	mov h.spill0.ain__ipv4_egress_acl_0_ipv4_total_length_113 h.ipv4.total_length
	mov h.spill0.n__ipv4_egress_acl_0_ipv4_identification_114 h.ipv4.identification
	mov h.spill0.Main__ipv4_egress_acl_0_ipv4_ttl_115 h.ipv4.ttl
	mov h.spill0.Main__ipv4_egress_acl_0_ipv4_protocol_116 h.ipv4.protocol
	mov h.spill0.in__ipv4_egress_acl_0_transport_src_port_117 h.transport.src_port
	mov h.spill0.in__ipv4_egress_acl_0_transport_dst_port_118 h.transport.dst_port
	mov h.spill0.__ipv4_egress_acl_0_transport_identifier_119 h.transport.identifier
	mov h.spill0.in__ipv4_egress_acl_0_transport_sequence_120 h.transport.sequence
	mov h.spill0.__ipv4_egress_acl_0_tcp_offset_and_flags_121 h.tcp.offset_and_flags
	mov h.spill0.Main__ipv4_egress_acl_0_tcp_window_122 h.tcp.window
	mov h.key7.field0 m.local_metadata__settings_filter_bank19
	mov h.key7.field1 h.spill0.Main__ipv4_egress_acl_0_ethernet_dst_108
	mov h.key7.field2 h.spill0.Main__ipv4_egress_acl_0_ethernet_src_109
	mov h.key7.field3 h.spill0.Main__ipv4_egress_acl_0_arp_isValid_110
	mov h.key7.field4 h.spill0.Main__ipv4_egress_acl_0_arp_operation_111
	mov h.key7.field5 h.spill4.MainControlT_key_4_492
	mov h.key7.field6 h.spill0.Main__ipv4_egress_acl_0_ipv4_tos_112
	mov h.key7.field7 h.spill0.ain__ipv4_egress_acl_0_ipv4_total_length_113
	mov h.key7.field8 h.spill0.n__ipv4_egress_acl_0_ipv4_identification_114
	mov h.key7.field9 h.spill4.MainControlT_key_5_493
	mov h.key7.field10 h.spill4.MainControlT_key_6_494
	mov h.key7.field11 h.spill0.Main__ipv4_egress_acl_0_ipv4_ttl_115
	mov h.key7.field12 h.spill0.Main__ipv4_egress_acl_0_ipv4_protocol_116
	mov h.key7.field13 m.local_metadata__parsed_ipv4_src11
	mov h.key7.field14 m.local_metadata__parsed_ipv4_dst12
	mov h.key7.field15 h.spill0.in__ipv4_egress_acl_0_transport_src_port_117
	mov h.key7.field16 h.spill0.in__ipv4_egress_acl_0_transport_dst_port_118
	mov h.key7.field17 h.spill0.__ipv4_egress_acl_0_transport_identifier_119
	mov h.key7.field18 h.spill0.in__ipv4_egress_acl_0_transport_sequence_120
	mov h.key7.field19 h.spill0.__ipv4_egress_acl_0_tcp_offset_and_flags_121
	mov h.key7.field20 h.spill0.Main__ipv4_egress_acl_0_tcp_window_122
	mov h.key7.field21 h.spill4.MainControlT_length_473
	table _ipv4_egress_acl_0
	LABEL_END_114 :	jmpneq LABEL_FALSE_111 m.local_metadata__denied68 0x1
	mov m.local_metadata__outcome65 0x1
	mov h.spill4.MainControlT_tmp_467_452 m.local_metadata__origin63
	shl h.spill4.MainControlT_tmp_467_452 0x5
	mov h.spill4.MainControlT_tmp_469_453 m.local_metadata__reason64
	and h.spill4.MainControlT_tmp_469_453 0x1F
	mov h.spill4.MainControlT_tmp_470_454 h.spill4.MainControlT_tmp_467_452
	or h.spill4.MainControlT_tmp_470_454 h.spill4.MainControlT_tmp_469_453
	mov h.spill4.MainControlT_tmp_499_472 h.spill4.MainControlT_tmp_470_454
	regadd _egress_denials_packets h.spill4.MainControlT_tmp_499_472 1
	regadd _egress_denials_bytes h.spill4.MainControlT_tmp_499_472 m.local_metadata__target_frame_length18
	jmp LABEL_END_110
	LABEL_FALSE_111 :	jmpneq LABEL_END_110 m.local_metadata__settings_tagged34 0x1
	jmpeq LABEL_END_110 m.local_metadata__reason64 0x6
	jmpeq LABEL_END_110 m.local_metadata__reason64 0x7
	validate h.vlan
	validate h.vlan
	mov h.vlan.tag_type 0x8100
	mov h.spill4.MainControlT_tmp_471_455 h.vlan.priority_id
	and h.spill4.MainControlT_tmp_471_455 0xFFF
	mov h.vlan.priority_id h.spill4.MainControlT_tmp_471_455
	or h.vlan.priority_id 0x0
	mov h.spill4.MainControlT_tmp_472_456 h.vlan.priority_id
	and h.spill4.MainControlT_tmp_472_456 0xF000
	mov h.spill4.MainControlT_tmp_474_457 m.local_metadata__settings_vlan_id35
	and h.spill4.MainControlT_tmp_474_457 0xFFF
	mov h.vlan.priority_id h.spill4.MainControlT_tmp_472_456
	or h.vlan.priority_id h.spill4.MainControlT_tmp_474_457
	LABEL_END_110 :	jmpeq LABEL_FALSE_113 m.local_metadata__outcome65 0x0
	drop
	jmp LABEL_END_119
	LABEL_FALSE_113 :	jmpneq LABEL_FALSE_114 m.local_metadata__egress_port66 0x1FE
	recirculate
	jmp LABEL_END_119
	LABEL_FALSE_114 :	mov m.pna_main_output_metadata_output_port m.local_metadata__egress_port66
	LABEL_END_119 :	emit h.punt
	emit h.reentry
	emit h.ethernet
	emit h.vlan
	emit h.ether_type
	emit h.arp
	emit h.ipv6
	emit h.encap_limit
	emit h.ipv4
	emit h.options_4
	emit h.options_8
	emit h.options_16
	emit h.options_32
	emit h.transport
	emit h.tcp
	emit h.tcp_option
	tx m.pna_main_output_metadata_output_port
}
