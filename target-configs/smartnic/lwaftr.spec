struct punt_t {
	bit<8> unused_0_reason
	bit<8> side
	bit<8> unused_1
	bit<8> unused_2_to_pool
	bit<16> port_mask
	bit<16> foreign_port
	bit<16> br
	bit<16> arrived_br
	bit<16> ether_type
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

struct _conclude_arg_t {
	bit<8> origin
	bit<8> reason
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
	bit<32> pna_main_output_metadata_output_port
	bit<8> MainControlT_tmp_415
	bit<32> MainControlT_tmp_533
	bit<32> MainControlT_tmp_534
	bit<8> MainControlT_tmp_535
	bit<16> MainControlT_tmp_536
	bit<16> MainControlT_tmp_537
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
	bit<8> local_metadata__punt_class67
	bit<8> local_metadata__denied68
	bit<8> local_metadata__needs_softwire69
	bit<8> local_metadata__rewritten70
	bit<8> local_metadata__clamped71
	bit<8> Main__arrival_0_reentry_isValid
	bit<8> Main__arrival_0_vlan_isValid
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
	bit<128> Main__ipv6_ingress_acl_1_ipv6_src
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
	bit<8> field4
	bit<16> field5
}
header key0 instanceof key0_t

struct key1_t {
	bit<8> field0
}
header key1 instanceof key1_t

struct key2_t {
	bit<32> field0
}
header key2 instanceof key2_t

struct key3_t {
	bit<32> field0
}
header key3 instanceof key3_t

struct key4_t {
	bit<32> field0
	bit<16> field1
	bit<16> field2
}
header key4 instanceof key4_t

struct key5_t {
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
header key5 instanceof key5_t

struct key6_t {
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
header key6 instanceof key6_t

struct key7_t {
	bit<16> field0
}
header key7 instanceof key7_t

struct key8_t {
	bit<8> field0
}
header key8 instanceof key8_t

struct key9_t {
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
header key9 instanceof key9_t

struct key10_t {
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
header key10 instanceof key10_t

struct key11_t {
	bit<8> field0
}
header key11 instanceof key11_t

struct spill0_t {
	bit<128> Main__ipv6_ingress_acl_1_ipv6_dst_103
	bit<16> _ipv6_ingress_acl_1_tcp_offset_and_flags_104
	bit<48> Main__ipv4_egress_acl_0_ethernet_dst_105
	bit<48> Main__ipv4_egress_acl_0_ethernet_src_106
	bit<8> Main__ipv4_egress_acl_0_arp_isValid_107
	bit<16> Main__ipv4_egress_acl_0_arp_operation_108
	bit<8> Main__ipv4_egress_acl_0_ipv4_tos_109
	bit<16> ain__ipv4_egress_acl_0_ipv4_total_length_110
	bit<16> n__ipv4_egress_acl_0_ipv4_identification_111
	bit<8> Main__ipv4_egress_acl_0_ipv4_ttl_112
	bit<8> Main__ipv4_egress_acl_0_ipv4_protocol_113
	bit<16> in__ipv4_egress_acl_0_transport_src_port_114
	bit<16> in__ipv4_egress_acl_0_transport_dst_port_115
	bit<16> __ipv4_egress_acl_0_transport_identifier_116
	bit<16> in__ipv4_egress_acl_0_transport_sequence_117
	bit<16> __ipv4_egress_acl_0_tcp_offset_and_flags_118
	bit<16> Main__ipv4_egress_acl_0_tcp_window_119
	bit<48> Main__ipv6_egress_acl_0_ethernet_dst_120
	bit<48> Main__ipv6_egress_acl_0_ethernet_src_121
	bit<16> n__ipv6_egress_acl_0_ipv6_payload_length_122
	bit<8> Main__ipv6_egress_acl_0_ipv6_next_header_123
	bit<8> Main__ipv6_egress_acl_0_ipv6_hop_limit_124
	bit<128> Main__ipv6_egress_acl_0_ipv6_src_125
	bit<128> Main__ipv6_egress_acl_0_ipv6_dst_126
	bit<16> __ipv6_egress_acl_0_tcp_offset_and_flags_127
	bit<8> Main__departure_ipv6_isValid_128
	bit<16> MainParserT_parser_tmp_129
	bit<16> MainParserT_parser_tmp_0_130
	bit<8> MainParserT_parser_tmp_1_131
	bit<8> MainParserT_parser_tmp_2_132
	bit<8> MainParserT_parser_tmp_3_133
	bit<8> MainParserT_parser_tmp_4_134
	bit<8> MainParserT_parser_tmp_5_135
	bit<32> MainParserT_parser_tmp_6_136
	bit<32> MainParserT_parser_tmp_7_137
	bit<32> MainParserT_parser_tmp_8_138
	bit<16> MainParserT_parser_tmp_9_139
	bit<16> MainParserT_parser_tmp_10_140
	bit<16> MainParserT_parser_tmp_11_141
	bit<8> MainParserT_parser_tmp_12_142
	bit<8> MainParserT_parser_tmp_13_143
	bit<8> MainParserT_parser_tmp_14_144
	bit<16> MainControlT_tmp_0_145
	bit<16> MainControlT_tmp_1_146
	bit<32> MainControlT_tmp_3_147
	bit<32> MainControlT_tmp_4_148
	bit<32> MainControlT_tmp_5_149
	bit<32> MainControlT_tmp_7_150
	bit<32> MainControlT_tmp_8_151
	bit<32> MainControlT_tmp_9_152
	bit<32> MainControlT_tmp_11_153
	bit<32> MainControlT_tmp_12_154
	bit<32> MainControlT_tmp_13_155
	bit<32> MainControlT_tmp_15_156
	bit<32> MainControlT_tmp_16_157
	bit<32> MainControlT_tmp_17_158
	bit<48> MainControlT_tmp_19_159
	bit<48> MainControlT_tmp_20_160
	bit<48> MainControlT_tmp_22_161
	bit<48> MainControlT_tmp_23_162
	bit<48> MainControlT_tmp_25_163
	bit<48> MainControlT_tmp_26_164
	bit<48> MainControlT_tmp_27_165
	bit<48> MainControlT_tmp_29_166
	bit<48> MainControlT_tmp_30_167
	bit<48> MainControlT_tmp_31_168
	bit<48> MainControlT_tmp_33_169
}
header spill0 instanceof spill0_t

struct spill1_t {
	bit<48> MainControlT_tmp_34_170
	bit<48> MainControlT_tmp_35_171
	bit<16> MainControlT_tmp_37_172
	bit<16> MainControlT_tmp_38_173
	bit<16> MainControlT_tmp_39_174
	bit<16> MainControlT_tmp_41_175
	bit<16> MainControlT_tmp_42_176
	bit<16> MainControlT_tmp_43_177
	bit<16> MainControlT_tmp_45_178
	bit<16> MainControlT_tmp_46_179
	bit<16> MainControlT_tmp_47_180
	bit<16> MainControlT_tmp_49_181
	bit<16> MainControlT_tmp_50_182
	bit<16> MainControlT_tmp_51_183
	bit<8> MainControlT_tmp_53_184
	bit<8> MainControlT_tmp_54_185
	bit<8> MainControlT_tmp_55_186
	bit<16> MainControlT_tmp_57_187
	bit<16> MainControlT_tmp_58_188
	bit<16> MainControlT_tmp_59_189
	bit<8> MainControlT_tmp_61_190
	bit<8> MainControlT_tmp_62_191
	bit<8> MainControlT_tmp_64_192
	bit<8> MainControlT_tmp_65_193
	bit<8> MainControlT_tmp_66_194
	bit<32> MainControlT_tmp_68_195
	bit<32> MainControlT_tmp_69_196
	bit<32> MainControlT_tmp_70_197
	bit<8> MainControlT_tmp_72_198
	bit<8> MainControlT_tmp_73_199
	bit<8> MainControlT_tmp_75_200
	bit<8> MainControlT_tmp_76_201
	bit<8> MainControlT_tmp_78_202
	bit<8> MainControlT_tmp_79_203
	bit<8> MainControlT_tmp_80_204
	bit<16> MainControlT_tmp_82_205
	bit<16> MainControlT_tmp_83_206
	bit<16> MainControlT_tmp_84_207
	bit<16> MainControlT_tmp_86_208
	bit<16> MainControlT_tmp_87_209
	bit<16> MainControlT_tmp_89_210
	bit<16> MainControlT_tmp_90_211
	bit<16> MainControlT_tmp_92_212
	bit<16> MainControlT_tmp_93_213
	bit<16> MainControlT_tmp_94_214
	bit<8> MainControlT_tmp_96_215
	bit<8> MainControlT_tmp_97_216
	bit<8> MainControlT_tmp_98_217
	bit<16> MainControlT_tmp_100_218
	bit<16> MainControlT_tmp_101_219
	bit<16> MainControlT_tmp_102_220
	bit<16> MainControlT_tmp_104_221
	bit<16> MainControlT_tmp_105_222
	bit<16> MainControlT_tmp_106_223
	bit<16> MainControlT_tmp_108_224
	bit<16> MainControlT_tmp_109_225
	bit<16> MainControlT_tmp_110_226
	bit<16> MainControlT_tmp_112_227
	bit<16> MainControlT_tmp_113_228
	bit<16> MainControlT_tmp_115_229
	bit<16> MainControlT_tmp_116_230
	bit<8> MainControlT_tmp_118_231
	bit<8> MainControlT_tmp_119_232
	bit<8> MainControlT_tmp_120_233
	bit<16> MainControlT_tmp_122_234
	bit<16> MainControlT_tmp_123_235
	bit<16> MainControlT_tmp_124_236
	bit<16> MainControlT_tmp_126_237
	bit<16> MainControlT_tmp_127_238
	bit<16> MainControlT_tmp_128_239
	bit<16> MainControlT_tmp_130_240
	bit<16> MainControlT_tmp_131_241
	bit<16> MainControlT_tmp_132_242
	bit<8> MainControlT_tmp_134_243
	bit<8> MainControlT_tmp_135_244
	bit<8> MainControlT_tmp_136_245
	bit<8> MainControlT_tmp_138_246
	bit<8> MainControlT_tmp_139_247
	bit<8> MainControlT_tmp_140_248
	bit<16> MainControlT_tmp_142_249
	bit<16> MainControlT_tmp_143_250
	bit<16> MainControlT_tmp_144_251
	bit<32> MainControlT_tmp_146_252
	bit<32> MainControlT_tmp_147_253
	bit<32> MainControlT_tmp_148_254
	bit<32> MainControlT_tmp_150_255
	bit<32> MainControlT_tmp_151_256
	bit<32> MainControlT_tmp_152_257
	bit<32> MainControlT_tmp_154_258
	bit<32> MainControlT_tmp_155_259
	bit<32> MainControlT_tmp_156_260
	bit<32> MainControlT_tmp_158_261
	bit<32> MainControlT_tmp_159_262
	bit<32> MainControlT_tmp_160_263
	bit<32> MainControlT_tmp_162_264
	bit<32> MainControlT_tmp_163_265
	bit<32> MainControlT_tmp_164_266
	bit<32> MainControlT_tmp_166_267
	bit<32> MainControlT_tmp_167_268
	bit<32> MainControlT_tmp_168_269
	bit<32> MainControlT_tmp_170_270
	bit<32> MainControlT_tmp_171_271
	bit<32> MainControlT_tmp_172_272
	bit<8> MainControlT_tmp_174_273
	bit<8> MainControlT_tmp_175_274
	bit<8> MainControlT_tmp_177_275
	bit<8> MainControlT_tmp_178_276
	bit<32> MainControlT_tmp_180_277
	bit<32> MainControlT_tmp_181_278
	bit<32> MainControlT_tmp_182_279
	bit<8> MainControlT_tmp_184_280
	bit<8> MainControlT_tmp_185_281
}
header spill1 instanceof spill1_t

struct spill2_t {
	bit<32> MainControlT_tmp_191_282
	bit<16> MainControlT_tmp_193_283
	bit<16> MainControlT_tmp_195_284
	bit<16> MainControlT_tmp_196_285
	bit<32> MainControlT_tmp_198_286
	bit<32> MainControlT_tmp_203_287
	bit<32> MainControlT_tmp_205_288
	bit<8> MainControlT_tmp_206_289
	bit<8> MainControlT_tmp_207_290
	bit<8> MainControlT_tmp_208_291
	bit<8> MainControlT_tmp_210_292
	bit<8> MainControlT_tmp_211_293
	bit<8> MainControlT_tmp_212_294
	bit<8> MainControlT_tmp_214_295
	bit<8> MainControlT_tmp_215_296
	bit<8> MainControlT_tmp_217_297
	bit<8> MainControlT_tmp_218_298
	bit<8> MainControlT_tmp_219_299
	bit<8> MainControlT_tmp_221_300
	bit<8> MainControlT_tmp_222_301
	bit<8> MainControlT_tmp_223_302
	bit<8> MainControlT_tmp_225_303
	bit<8> MainControlT_tmp_226_304
	bit<8> MainControlT_tmp_227_305
	bit<8> MainControlT_tmp_229_306
	bit<32> MainControlT_tmp_231_307
	bit<32> MainControlT_tmp_232_308
	bit<32> MainControlT_tmp_233_309
	bit<16> MainControlT_tmp_235_310
	bit<16> MainControlT_tmp_237_311
	bit<8> MainControlT_tmp_238_312
	bit<8> MainControlT_tmp_239_313
	bit<8> MainControlT_tmp_240_314
	bit<8> MainControlT_tmp_243_315
	bit<8> MainControlT_tmp_244_316
	bit<8> MainControlT_tmp_245_317
	bit<8> MainControlT_tmp_248_318
	bit<8> MainControlT_tmp_249_319
	bit<16> MainControlT_tmp_251_320
	bit<16> MainControlT_tmp_253_321
	bit<16> MainControlT_tmp_254_322
	bit<64> MainControlT_tmp_257_323
	bit<64> MainControlT_tmp_259_324
	bit<16> MainControlT_tmp_260_325
	bit<16> MainControlT_tmp_261_326
	bit<16> MainControlT_tmp_262_327
	bit<16> MainControlT_tmp_265_328
	bit<16> MainControlT_tmp_266_329
	bit<16> MainControlT_tmp_267_330
	bit<16> MainControlT_tmp_270_331
	bit<16> MainControlT_tmp_271_332
	bit<64> MainControlT_tmp_273_333
	bit<16> MainControlT_tmp_275_334
	bit<16> MainControlT_tmp_277_335
	bit<16> MainControlT_tmp_278_336
	bit<64> MainControlT_tmp_280_337
	bit<64> MainControlT_tmp_282_338
	bit<64> MainControlT_tmp_284_339
	bit<8> MainControlT_tmp_286_340
	bit<8> MainControlT_tmp_287_341
	bit<8> MainControlT_tmp_288_342
	bit<8> MainControlT_tmp_291_343
	bit<8> MainControlT_tmp_292_344
	bit<8> MainControlT_tmp_293_345
	bit<8> MainControlT_tmp_296_346
	bit<8> MainControlT_tmp_297_347
	bit<16> MainControlT_tmp_299_348
	bit<16> MainControlT_tmp_301_349
	bit<16> MainControlT_tmp_302_350
	bit<64> MainControlT_tmp_305_351
	bit<64> MainControlT_tmp_307_352
	bit<16> MainControlT_tmp_308_353
	bit<16> MainControlT_tmp_309_354
	bit<16> MainControlT_tmp_310_355
	bit<16> MainControlT_tmp_313_356
	bit<16> MainControlT_tmp_314_357
	bit<16> MainControlT_tmp_315_358
	bit<16> MainControlT_tmp_318_359
	bit<16> MainControlT_tmp_319_360
	bit<64> MainControlT_tmp_321_361
	bit<16> MainControlT_tmp_323_362
	bit<16> MainControlT_tmp_325_363
	bit<16> MainControlT_tmp_326_364
	bit<64> MainControlT_tmp_328_365
	bit<64> MainControlT_tmp_330_366
	bit<64> MainControlT_tmp_332_367
	bit<64> MainControlT_tmp_334_368
	bit<64> MainControlT_tmp_337_369
	bit<64> MainControlT_tmp_341_370
	bit<64> MainControlT_tmp_343_371
}
header spill2 instanceof spill2_t

struct spill3_t {
	bit<64> MainControlT_tmp_345_372
	bit<64> MainControlT_tmp_348_373
	bit<64> MainControlT_tmp_350_374
	bit<64> MainControlT_tmp_352_375
	bit<64> MainControlT_tmp_353_376
	bit<64> MainControlT_tmp_354_377
	bit<64> MainControlT_tmp_355_378
	bit<64> MainControlT_tmp_356_379
	bit<64> MainControlT_tmp_357_380
	bit<64> MainControlT_tmp_358_381
	bit<32> MainControlT_tmp_359_382
	bit<32> MainControlT_tmp_360_383
	bit<32> MainControlT_tmp_362_384
	bit<32> MainControlT_tmp_363_385
	bit<8> MainControlT_tmp_365_386
	bit<8> MainControlT_tmp_366_387
	bit<16> MainControlT_tmp_367_388
	bit<16> MainControlT_tmp_368_389
	bit<16> MainControlT_tmp_369_390
	bit<16> MainControlT_tmp_370_391
	bit<16> MainControlT_tmp_371_392
	bit<32> MainControlT_tmp_372_393
	bit<32> MainControlT_tmp_373_394
	bit<32> MainControlT_tmp_374_395
	bit<32> MainControlT_tmp_375_396
	bit<32> MainControlT_tmp_376_397
	bit<32> MainControlT_tmp_377_398
	bit<32> MainControlT_tmp_378_399
	bit<32> MainControlT_tmp_379_400
	bit<32> MainControlT_tmp_380_401
	bit<32> MainControlT_tmp_383_402
	bit<32> MainControlT_tmp_384_403
	bit<32> MainControlT_tmp_385_404
	bit<32> MainControlT_tmp_386_405
	bit<32> MainControlT_tmp_387_406
	bit<32> MainControlT_tmp_388_407
	bit<32> MainControlT_tmp_391_408
	bit<32> MainControlT_tmp_392_409
	bit<32> MainControlT_tmp_393_410
	bit<32> MainControlT_tmp_394_411
	bit<32> MainControlT_tmp_395_412
	bit<32> MainControlT_tmp_398_413
	bit<8> MainControlT_tmp_399_414
	bit<8> MainControlT_tmp_400_415
	bit<8> MainControlT_tmp_402_416
	bit<8> MainControlT_tmp_404_417
	bit<8> MainControlT_tmp_405_418
	bit<8> MainControlT_tmp_407_419
	bit<8> MainControlT_tmp_409_420
	bit<8> MainControlT_tmp_410_421
	bit<8> MainControlT_tmp_412_422
	bit<8> MainControlT_tmp_414_423
	bit<8> MainControlT_tmp_417_425
	bit<8> MainControlT_tmp_419_426
	bit<8> MainControlT_tmp_420_427
	bit<16> MainControlT_tmp_422_428
	bit<16> MainControlT_tmp_424_429
	bit<16> MainControlT_tmp_425_430
	bit<32> MainControlT_tmp_430_431
	bit<16> MainControlT_tmp_432_432
	bit<16> MainControlT_tmp_434_433
	bit<16> MainControlT_tmp_435_434
	bit<32> MainControlT_tmp_441_435
	bit<16> MainControlT_tmp_443_436
	bit<16> MainControlT_tmp_445_437
	bit<16> MainControlT_tmp_446_438
	bit<32> MainControlT_tmp_448_439
	bit<32> MainControlT_tmp_449_440
	bit<32> MainControlT_tmp_450_441
	bit<32> MainControlT_tmp_451_442
	bit<32> MainControlT_tmp_452_443
	bit<32> MainControlT_tmp_458_444
}
header spill3 instanceof spill3_t

struct spill4_t {
	bit<32> MainControlT_tmp_464_445
	bit<32> MainControlT_tmp_466_446
	bit<32> MainControlT_tmp_467_447
	bit<32> MainControlT_tmp_468_448
	bit<32> MainControlT_tmp_469_449
	bit<32> MainControlT_tmp_470_450
	bit<8> MainControlT_tmp_472_451
	bit<8> MainControlT_tmp_473_452
	bit<8> MainControlT_tmp_474_453
	bit<8> MainControlT_tmp_477_454
	bit<8> MainControlT_tmp_478_455
	bit<8> MainControlT_tmp_479_456
	bit<8> MainControlT_tmp_482_457
	bit<8> MainControlT_tmp_483_458
	bit<16> MainControlT_tmp_485_459
	bit<16> MainControlT_tmp_487_460
	bit<16> MainControlT_tmp_488_461
	bit<32> MainControlT_tmp_490_462
	bit<32> MainControlT_tmp_492_463
	bit<32> MainControlT_tmp_493_464
	bit<32> MainControlT_tmp_494_465
	bit<32> MainControlT_tmp_495_466
	bit<32> MainControlT_tmp_496_467
	bit<32> MainControlT_tmp_497_468
	bit<8> MainControlT_tmp_498_469
	bit<8> MainControlT_tmp_499_470
	bit<16> MainControlT_tmp_500_471
	bit<16> MainControlT_tmp_501_472
	bit<16> MainControlT_tmp_502_473
	bit<16> MainControlT_tmp_503_474
	bit<16> MainControlT_tmp_504_475
	bit<8> MainControlT_tmp_506_476
	bit<8> MainControlT_tmp_507_477
	bit<8> MainControlT_tmp_508_478
	bit<8> MainControlT_tmp_511_479
	bit<8> MainControlT_tmp_512_480
	bit<16> MainControlT_tmp_513_481
	bit<16> MainControlT_tmp_514_482
	bit<16> MainControlT_tmp_516_483
	bit<32> MainControlT_tmp_518_484
	bit<32> MainControlT_tmp_520_485
	bit<32> MainControlT_tmp_522_486
	bit<32> MainControlT_tmp_524_487
	bit<32> MainControlT_tmp_526_488
	bit<32> MainControlT_tmp_528_489
	bit<32> MainControlT_tmp_530_490
	bit<32> MainControlT_tmp_532_491
	bit<32> MainControlT_tmp_539_497
	bit<32> MainControlT_tmp_541_498
	bit<16> MainControlT_length_499
	bit<16> MainControlT_old_ttl_and_tos_500
	bit<16> MainControlT_old_mss_501
	bit<64> aftrIngress_Facts_VerifyIpv4Checksum_sum_502
	bit<16> MainControlT_by_505
	bit<16> MainControlT_by_0_506
	bit<16> MainControlT_by_1_507
	bit<16> MainControlT_by_2_508
	bit<16> MainControlT_by_3_509
	bit<16> MainControlT_by_4_510
	bit<32> MainControlT_sum_511
	bit<32> MainControlT_sum_0_512
	bit<8> MainControlT_key_513
	bit<8> MainControlT_key_0_514
	bit<16> MainControlT_key_1_515
	bit<8> MainControlT_key_2_516
	bit<24> MainControlT_key_3_517
	bit<8> MainControlT_key_4_518
	bit<8> MainControlT_key_5_519
	bit<16> MainControlT_key_6_520
	bit<8> MainControlT_key_7_521
	bit<24> MainControlT_key_8_522
	bit<16> tmpMask_523
	bit<16> tmpMask_0_524
	bit<16> tmpMask_1_525
	bit<16> tmpMask_2_526
	bit<16> tmpMask_3_527
	bit<16> tmpMask_4_528
	bit<16> tmpMask_5_529
	bit<16> tmpMask_6_530
	bit<16> tmpxor_531
	bit<16> tmpxor_0_532
	bit<16> tmpxor_1_533
	bit<16> tmpxor_2_534
	bit<16> tmpxor_3_535
	bit<16> tmpxor_4_536
	bit<16> tmpxor_5_537
	bit<16> tmpxor_6_538
	bit<16> tmpxor_7_539
	bit<16> tmpxor_8_540
	bit<16> tmpxor_9_541
	bit<16> tmpxor_10_542
	bit<16> tmpxor_11_543
	bit<16> tmpxor_12_544
}
header spill4 instanceof spill4_t

metadata instanceof metadata_t

header src_128 instanceof _p4c_sandbox_header_t
header local_metadata__lookup_b454_128 instanceof _p4c_sandbox_header_t
regarray _ipv4_ingress_hits_0 size 0x1000 initval 0x0
regarray _ipv6_ingress_hits_0 size 0x1000 initval 0x0
regarray _verdicts_0_packets size 0x800 initval 0x0

regarray _verdicts_0_bytes size 0x800 initval 0x0
metarray _punt_meter_0 size 0x80
regarray _ipv4_egress_hits_0 size 0x1000 initval 0x0
regarray _ipv6_egress_hits_0 size 0x1000 initval 0x0
regarray _egress_denials_packets size 0x80 initval 0x0

regarray _egress_denials_bytes size 0x80 initval 0x0
regarray direction size 0x100 initval 0
action NoAction args none {
	return
}

action _receive args instanceof _receive_arg_t {
	mov m.local_metadata__origin63 t.origin
	return
}

action _conclude args instanceof _conclude_arg_t {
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
	mov h.spill4.MainControlT_tmp_518_484 m.local_metadata__target_frame_length18
	regadd _ipv4_ingress_hits_0 t.row 1
	return
}

action _ipv4_ingress_deny args instanceof _ipv4_ingress_deny_arg_t {
	mov h.spill4.MainControlT_tmp_520_485 m.local_metadata__target_frame_length18
	regadd _ipv4_ingress_hits_0 t.row 1
	mov m.local_metadata__denied68 0x1
	return
}

action _ipv6_ingress_permit args instanceof _ipv6_ingress_permit_arg_t {
	mov h.spill4.MainControlT_tmp_522_486 m.local_metadata__target_frame_length18
	regadd _ipv6_ingress_hits_0 t.row 1
	return
}

action _ipv6_ingress_deny args instanceof _ipv6_ingress_deny_arg_t {
	mov h.spill4.MainControlT_tmp_524_487 m.local_metadata__target_frame_length18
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
	validate h.punt
	mov h.spill2.MainControlT_tmp_214_295 h.punt.unused_0_reason
	and h.spill2.MainControlT_tmp_214_295 0x3F
	mov h.punt.unused_0_reason h.spill2.MainControlT_tmp_214_295
	or h.punt.unused_0_reason 0x0
	mov h.spill2.MainControlT_tmp_215_296 h.punt.unused_0_reason
	and h.spill2.MainControlT_tmp_215_296 0xC0
	mov h.spill2.MainControlT_tmp_217_297 m.local_metadata__reason64
	and h.spill2.MainControlT_tmp_217_297 0x3F
	mov h.punt.unused_0_reason h.spill2.MainControlT_tmp_215_296
	or h.punt.unused_0_reason h.spill2.MainControlT_tmp_217_297
	mov h.punt.side m.local_metadata__parsed_side0
	mov h.punt.unused_1 0x0
	mov h.spill2.MainControlT_tmp_218_298 h.punt.unused_2_to_pool
	and h.spill2.MainControlT_tmp_218_298 0x1
	mov h.punt.unused_2_to_pool h.spill2.MainControlT_tmp_218_298
	or h.punt.unused_2_to_pool 0x0
	mov h.spill2.MainControlT_tmp_219_299 h.punt.unused_2_to_pool
	and h.spill2.MainControlT_tmp_219_299 0xFE
	mov h.spill2.MainControlT_tmp_221_300 m.local_metadata__destination_found57
	and h.spill2.MainControlT_tmp_221_300 0x1
	mov h.punt.unused_2_to_pool h.spill2.MainControlT_tmp_219_299
	or h.punt.unused_2_to_pool h.spill2.MainControlT_tmp_221_300
	mov h.punt.port_mask m.local_metadata__lookup_port_mask51
	mov h.punt.foreign_port m.local_metadata__lookup_foreign_port53
	mov h.punt.br m.local_metadata__lookup_br55
	mov h.punt.arrived_br m.local_metadata__lookup_arrived_br56
	mov h.punt.ether_type 0x88B5
	return
}

action _punt_finished args instanceof _punt_finished_arg_t {
	mov h.ethernet.src t.src
	mov h.ethernet.dst t.dst
	mov m.local_metadata__egress_port66 t.port
	mov m.local_metadata__punt_class67 t.class
	invalidate h.reentry
	validate h.punt
	validate h.punt
	mov h.spill2.MainControlT_tmp_222_301 h.punt.unused_0_reason
	and h.spill2.MainControlT_tmp_222_301 0x3F
	mov h.punt.unused_0_reason h.spill2.MainControlT_tmp_222_301
	or h.punt.unused_0_reason 0x0
	mov h.spill2.MainControlT_tmp_223_302 h.punt.unused_0_reason
	and h.spill2.MainControlT_tmp_223_302 0xC0
	mov h.spill2.MainControlT_tmp_225_303 m.local_metadata__reason64
	and h.spill2.MainControlT_tmp_225_303 0x3F
	mov h.punt.unused_0_reason h.spill2.MainControlT_tmp_223_302
	or h.punt.unused_0_reason h.spill2.MainControlT_tmp_225_303
	mov h.punt.side m.local_metadata__parsed_side0
	mov h.punt.unused_1 0x0
	mov h.spill2.MainControlT_tmp_226_304 h.punt.unused_2_to_pool
	and h.spill2.MainControlT_tmp_226_304 0x1
	mov h.punt.unused_2_to_pool h.spill2.MainControlT_tmp_226_304
	or h.punt.unused_2_to_pool 0x0
	mov h.spill2.MainControlT_tmp_227_305 h.punt.unused_2_to_pool
	and h.spill2.MainControlT_tmp_227_305 0xFE
	mov h.spill2.MainControlT_tmp_229_306 m.local_metadata__destination_found57
	and h.spill2.MainControlT_tmp_229_306 0x1
	mov h.punt.unused_2_to_pool h.spill2.MainControlT_tmp_227_305
	or h.punt.unused_2_to_pool h.spill2.MainControlT_tmp_229_306
	mov h.punt.port_mask m.local_metadata__lookup_port_mask51
	mov h.punt.foreign_port m.local_metadata__lookup_foreign_port53
	mov h.punt.br m.local_metadata__lookup_br55
	mov h.punt.arrived_br m.local_metadata__lookup_arrived_br56
	mov h.punt.ether_type 0x88B5
	return
}

action _discard args none {
	mov m.local_metadata__outcome65 0x1
	return
}

action _ipv4_egress_permit args instanceof _ipv4_egress_permit_arg_t {
	mov h.spill4.MainControlT_tmp_526_488 m.local_metadata__target_frame_length18
	regadd _ipv4_egress_hits_0 t.row 1
	return
}

action _ipv4_egress_deny args instanceof _ipv4_egress_deny_arg_t {
	mov h.spill4.MainControlT_tmp_528_489 m.local_metadata__target_frame_length18
	regadd _ipv4_egress_hits_0 t.row 1
	mov m.local_metadata__denied68 0x1
	return
}

action _ipv6_egress_permit args instanceof _ipv6_egress_permit_arg_t {
	mov h.spill4.MainControlT_tmp_530_490 m.local_metadata__target_frame_length18
	regadd _ipv6_egress_hits_0 t.row 1
	return
}

action _ipv6_egress_deny args instanceof _ipv6_egress_deny_arg_t {
	mov h.spill4.MainControlT_tmp_532_491 m.local_metadata__target_frame_length18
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
		h.key0.field5 exact
	}
	actions {
		_receive
		_conclude
	}
	default_action _conclude args origin 0x0 reason 0x21 const
	size 0x80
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
		h.key2.field0 exact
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
		h.key3.field0 exact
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
		h.key4.field0 exact
		h.key4.field1 exact
		h.key4.field2 exact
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
		h.key5.field0 exact
		h.key5.field1 wildcard
		h.key5.field2 wildcard
		h.key5.field3 wildcard
		h.key5.field4 wildcard
		h.key5.field5 wildcard
		h.key5.field6 wildcard
		h.key5.field7 wildcard
		h.key5.field8 wildcard
		h.key5.field9 wildcard
		h.key5.field10 wildcard
		h.key5.field11 wildcard
		h.key5.field12 wildcard
		h.key5.field13 wildcard
		h.key5.field14 wildcard
		h.key5.field15 wildcard
		h.key5.field16 wildcard
		h.key5.field17 wildcard
		h.key5.field18 wildcard
		h.key5.field19 wildcard
		h.key5.field20 wildcard
		h.key5.field21 wildcard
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
		h.key6.field0 exact
		h.key6.field1 wildcard
		h.key6.field2 wildcard
		h.key6.field3 wildcard
		h.key6.field4 wildcard
		h.key6.field5 wildcard
		h.key6.field6 wildcard
		h.key6.field7 wildcard
		h.key6.field8 wildcard
		h.key6.field9 wildcard
		h.key6.field10 wildcard
		h.key6.field11 wildcard
		h.key6.field12 wildcard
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
		h.key7.field0 exact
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
		h.key8.field0 exact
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
	size 0x40
}

table _ipv4_egress_acl_0 {
	key {
		h.key9.field0 exact
		h.key9.field1 wildcard
		h.key9.field2 wildcard
		h.key9.field3 wildcard
		h.key9.field4 wildcard
		h.key9.field5 wildcard
		h.key9.field6 wildcard
		h.key9.field7 wildcard
		h.key9.field8 wildcard
		h.key9.field9 wildcard
		h.key9.field10 wildcard
		h.key9.field11 wildcard
		h.key9.field12 wildcard
		h.key9.field13 wildcard
		h.key9.field14 wildcard
		h.key9.field15 wildcard
		h.key9.field16 wildcard
		h.key9.field17 wildcard
		h.key9.field18 wildcard
		h.key9.field19 wildcard
		h.key9.field20 wildcard
		h.key9.field21 wildcard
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
		h.key10.field0 exact
		h.key10.field1 wildcard
		h.key10.field2 wildcard
		h.key10.field3 wildcard
		h.key10.field4 wildcard
		h.key10.field5 wildcard
		h.key10.field6 wildcard
		h.key10.field7 wildcard
		h.key10.field8 wildcard
		h.key10.field9 wildcard
		h.key10.field10 wildcard
		h.key10.field11 wildcard
		h.key10.field12 wildcard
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
		h.key11.field0 exact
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
	mov h.spill0.MainParserT_parser_tmp_9_139 h.vlan.priority_id
	and h.spill0.MainParserT_parser_tmp_9_139 0xFFF
	mov h.spill0.MainParserT_parser_tmp_10_140 h.spill0.MainParserT_parser_tmp_9_139
	and h.spill0.MainParserT_parser_tmp_10_140 0xFFF
	mov m.local_metadata__parsed_vlan_id2 h.spill0.MainParserT_parser_tmp_10_140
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
	mov h.spill0.MainParserT_parser_tmp_6_136 h.ipv6.version_traffic_class_flow_la0
	shr h.spill0.MainParserT_parser_tmp_6_136 0x1C
	mov h.spill0.MainParserT_parser_tmp_7_137 h.spill0.MainParserT_parser_tmp_6_136
	and h.spill0.MainParserT_parser_tmp_7_137 0xF
	mov h.spill0.MainParserT_parser_tmp_8_138 h.spill0.MainParserT_parser_tmp_7_137
	and h.spill0.MainParserT_parser_tmp_8_138 0xF
	mov h.spill0.MainParserT_parser_tmp_14_144 h.spill0.MainParserT_parser_tmp_8_138
	jmpneq PARSE_LWAFTRPARSER_IPV6_0 h.spill0.MainParserT_parser_tmp_14_144 0x6
	jmpneq PARSE_LWAFTRPARSER_IPV6_0 h.ipv6.next_header 0x4
	jmp PARSE_LWAFTRPARSER_IPV4
	PARSE_LWAFTRPARSER_IPV6_0 :	jmpneq PARSE_LWAFTRPARSER_IPV6_1 h.spill0.MainParserT_parser_tmp_14_144 0x6
	jmpneq PARSE_LWAFTRPARSER_IPV6_1 h.ipv6.next_header 0x3C
	jmp PARSE_LWAFTRPARSER_DESTINATION_OPTIONS
	PARSE_LWAFTRPARSER_IPV6_1 :	jmpneq PARSE_LWAFTRPARSER_IPV6_2 h.spill0.MainParserT_parser_tmp_14_144 0x6
	jmpneq PARSE_LWAFTRPARSER_IPV6_2 h.ipv6.next_header 0x6
	jmp PARSE_LWAFTRPARSER_IPV6_TCP
	PARSE_LWAFTRPARSER_IPV6_2 :	jmpneq PARSE_FRAME_0 h.spill0.MainParserT_parser_tmp_14_144 0x6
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
	mov h.spill0.MainParserT_parser_tmp_1_131 h.ipv4.version_ihl
	shr h.spill0.MainParserT_parser_tmp_1_131 0x4
	mov h.spill0.MainParserT_parser_tmp_2_132 h.spill0.MainParserT_parser_tmp_1_131
	and h.spill0.MainParserT_parser_tmp_2_132 0xF
	mov h.spill0.MainParserT_parser_tmp_3_133 h.spill0.MainParserT_parser_tmp_2_132
	and h.spill0.MainParserT_parser_tmp_3_133 0xF
	mov h.spill0.MainParserT_parser_tmp_12_142 h.spill0.MainParserT_parser_tmp_3_133
	mov h.spill0.MainParserT_parser_tmp_4_134 h.ipv4.version_ihl
	and h.spill0.MainParserT_parser_tmp_4_134 0xF
	mov h.spill0.MainParserT_parser_tmp_5_135 h.spill0.MainParserT_parser_tmp_4_134
	and h.spill0.MainParserT_parser_tmp_5_135 0xF
	mov h.spill0.MainParserT_parser_tmp_13_143 h.spill0.MainParserT_parser_tmp_5_135
	jmpneq PARSE_LWAFTRPARSER_IPV4_1 h.spill0.MainParserT_parser_tmp_12_142 0x4
	jmpneq PARSE_LWAFTRPARSER_IPV4_1 h.spill0.MainParserT_parser_tmp_13_143 0x5
	jmp PARSE_LWAFTRPARSER_IPV4PARSER_IHL
	PARSE_LWAFTRPARSER_IPV4_1 :	jmpneq PARSE_LWAFTRPARSER_IPV4_2 h.spill0.MainParserT_parser_tmp_12_142 0x4
	jmpneq PARSE_LWAFTRPARSER_IPV4_2 h.spill0.MainParserT_parser_tmp_13_143 0x6
	jmp PARSE_LWAFTRPARSER_IPV4PARSER_IHL_0
	PARSE_LWAFTRPARSER_IPV4_2 :	jmpneq PARSE_LWAFTRPARSER_IPV4_3 h.spill0.MainParserT_parser_tmp_12_142 0x4
	jmpneq PARSE_LWAFTRPARSER_IPV4_3 h.spill0.MainParserT_parser_tmp_13_143 0x7
	jmp PARSE_LWAFTRPARSER_IPV4PARSER_IHL_1
	PARSE_LWAFTRPARSER_IPV4_3 :	jmpneq PARSE_LWAFTRPARSER_IPV4_4 h.spill0.MainParserT_parser_tmp_12_142 0x4
	jmpneq PARSE_LWAFTRPARSER_IPV4_4 h.spill0.MainParserT_parser_tmp_13_143 0x8
	jmp PARSE_LWAFTRPARSER_IPV4PARSER_IHL_2
	PARSE_LWAFTRPARSER_IPV4_4 :	jmpneq PARSE_LWAFTRPARSER_IPV4_5 h.spill0.MainParserT_parser_tmp_12_142 0x4
	jmpneq PARSE_LWAFTRPARSER_IPV4_5 h.spill0.MainParserT_parser_tmp_13_143 0x9
	jmp PARSE_LWAFTRPARSER_IPV4PARSER_IHL_3
	PARSE_LWAFTRPARSER_IPV4_5 :	jmpneq PARSE_LWAFTRPARSER_IPV4_6 h.spill0.MainParserT_parser_tmp_12_142 0x4
	jmpneq PARSE_LWAFTRPARSER_IPV4_6 h.spill0.MainParserT_parser_tmp_13_143 0xA
	jmp PARSE_LWAFTRPARSER_IPV4PARSER_IHL_4
	PARSE_LWAFTRPARSER_IPV4_6 :	jmpneq PARSE_LWAFTRPARSER_IPV4_7 h.spill0.MainParserT_parser_tmp_12_142 0x4
	jmpneq PARSE_LWAFTRPARSER_IPV4_7 h.spill0.MainParserT_parser_tmp_13_143 0xB
	jmp PARSE_LWAFTRPARSER_IPV4PARSER_IHL_5
	PARSE_LWAFTRPARSER_IPV4_7 :	jmpneq PARSE_LWAFTRPARSER_IPV4_8 h.spill0.MainParserT_parser_tmp_12_142 0x4
	jmpneq PARSE_LWAFTRPARSER_IPV4_8 h.spill0.MainParserT_parser_tmp_13_143 0xC
	jmp PARSE_LWAFTRPARSER_IPV4PARSER_IHL_6
	PARSE_LWAFTRPARSER_IPV4_8 :	jmpneq PARSE_LWAFTRPARSER_IPV4_9 h.spill0.MainParserT_parser_tmp_12_142 0x4
	jmpneq PARSE_LWAFTRPARSER_IPV4_9 h.spill0.MainParserT_parser_tmp_13_143 0xD
	jmp PARSE_LWAFTRPARSER_IPV4PARSER_IHL_7
	PARSE_LWAFTRPARSER_IPV4_9 :	jmpneq PARSE_LWAFTRPARSER_IPV4_10 h.spill0.MainParserT_parser_tmp_12_142 0x4
	jmpneq PARSE_LWAFTRPARSER_IPV4_10 h.spill0.MainParserT_parser_tmp_13_143 0xE
	jmp PARSE_LWAFTRPARSER_IPV4PARSER_IHL_8
	PARSE_LWAFTRPARSER_IPV4_10 :	jmpneq PARSE_FRAME_0 h.spill0.MainParserT_parser_tmp_12_142 0x4
	jmpneq PARSE_FRAME_0 h.spill0.MainParserT_parser_tmp_13_143 0xF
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
	mov h.spill0.MainParserT_parser_tmp_129 h.ipv4.flags_fragment
	and h.spill0.MainParserT_parser_tmp_129 0x3FFF
	mov h.spill0.MainParserT_parser_tmp_0_130 h.spill0.MainParserT_parser_tmp_129
	and h.spill0.MainParserT_parser_tmp_0_130 0x3FFF
	mov h.spill0.MainParserT_parser_tmp_11_141 h.spill0.MainParserT_parser_tmp_0_130
	mov h.spill4.tmpMask_523 h.spill0.MainParserT_parser_tmp_11_141
	and h.spill4.tmpMask_523 0x1FFF
	jmpneq PARSE_LWAFTRPARSER_IPV4PARSER_IPV4_PAYLOAD_0 h.spill4.tmpMask_523 0x0
	jmpneq PARSE_LWAFTRPARSER_IPV4PARSER_IPV4_PAYLOAD_0 h.ipv4.protocol 0x6
	jmp PARSE_LWAFTRPARSER_IPV4PARSER_TCP
	PARSE_LWAFTRPARSER_IPV4PARSER_IPV4_PAYLOAD_0 :	mov h.spill4.tmpMask_0_524 h.spill0.MainParserT_parser_tmp_11_141
	and h.spill4.tmpMask_0_524 0x1FFF
	jmpneq PARSE_LWAFTRPARSER_IPV4PARSER_IPV4_PAYLOAD_1 h.spill4.tmpMask_0_524 0x0
	jmpneq PARSE_LWAFTRPARSER_IPV4PARSER_IPV4_PAYLOAD_1 h.ipv4.protocol 0x11
	jmp PARSE_LWAFTRPARSER_IPV4PARSER_PORTS
	PARSE_LWAFTRPARSER_IPV4PARSER_IPV4_PAYLOAD_1 :	mov h.spill4.tmpMask_1_525 h.spill0.MainParserT_parser_tmp_11_141
	and h.spill4.tmpMask_1_525 0x1FFF
	jmpneq PARSE_LWAFTRPARSER_IPV4PARSER_IPV4_PAYLOAD_2 h.spill4.tmpMask_1_525 0x0
	jmpneq PARSE_LWAFTRPARSER_IPV4PARSER_IPV4_PAYLOAD_2 h.ipv4.protocol 0x1
	jmp PARSE_LWAFTRPARSER_IPV4PARSER_ICMP
	PARSE_LWAFTRPARSER_IPV4PARSER_IPV4_PAYLOAD_2 :	mov h.spill4.tmpMask_2_526 h.spill0.MainParserT_parser_tmp_11_141
	and h.spill4.tmpMask_2_526 0x1FFF
	jmpneq PARSE_LWAFTRPARSER_IPV4PARSER_IPV4_PAYLOAD_3 h.spill4.tmpMask_2_526 0x0
	jmpneq PARSE_LWAFTRPARSER_IPV4PARSER_IPV4_PAYLOAD_3 h.ipv4.protocol 0x88
	jmp PARSE_LWAFTRPARSER_IPV4PARSER_PORTS
	PARSE_LWAFTRPARSER_IPV4PARSER_IPV4_PAYLOAD_3 :	mov h.spill4.tmpMask_3_527 h.spill0.MainParserT_parser_tmp_11_141
	and h.spill4.tmpMask_3_527 0x1FFF
	jmpneq PARSE_LWAFTRPARSER_IPV4PARSER_IPV4_PAYLOAD_4 h.spill4.tmpMask_3_527 0x0
	jmpneq PARSE_LWAFTRPARSER_IPV4PARSER_IPV4_PAYLOAD_4 h.ipv4.protocol 0x84
	jmp PARSE_LWAFTRPARSER_IPV4PARSER_PORTS
	PARSE_LWAFTRPARSER_IPV4PARSER_IPV4_PAYLOAD_4 :	mov h.spill4.tmpMask_4_528 h.spill0.MainParserT_parser_tmp_11_141
	and h.spill4.tmpMask_4_528 0x1FFF
	jmpneq PARSE_FRAME_0 h.spill4.tmpMask_4_528 0x0
	jmpneq PARSE_FRAME_0 h.ipv4.protocol 0x21
	jmp PARSE_LWAFTRPARSER_IPV4PARSER_PORTS
	jmp PARSE_FRAME_0
	PARSE_LWAFTRPARSER_IPV4PARSER_TCP :	extract h.transport
	extract h.tcp
	mov m.local_metadata__parsed_has_ports5 0x1
	mov m.local_metadata__parsed_src_port6 h.transport.src_port
	mov m.local_metadata__parsed_dst_port7 h.transport.dst_port
	mov h.spill4.tmpMask_5_529 h.tcp.offset_and_flags
	and h.spill4.tmpMask_5_529 0x8002
	jmpeq PARSE_LWAFTRPARSER_IPV4PARSER_TCP_OPTION h.spill4.tmpMask_5_529 0x8002
	mov h.spill4.tmpMask_6_530 h.tcp.offset_and_flags
	and h.spill4.tmpMask_6_530 0xE002
	jmpeq PARSE_LWAFTRPARSER_IPV4PARSER_TCP_OPTION h.spill4.tmpMask_6_530 0x6002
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
	PARSE_FRAME_0 :	mov h.spill2.MainControlT_tmp_231_307 m.pna_main_input_metadata_input_port
	and h.spill2.MainControlT_tmp_231_307 0xFFFF
	mov h.spill2.MainControlT_tmp_232_308 h.spill2.MainControlT_tmp_231_307
	and h.spill2.MainControlT_tmp_232_308 0xFFFF
	mov h.spill2.MainControlT_tmp_233_309 h.spill2.MainControlT_tmp_232_308
	and h.spill2.MainControlT_tmp_233_309 0xFFFF
	mov m.local_metadata__target_ingress_port14 h.spill2.MainControlT_tmp_233_309
	recircid m.pna_main_input_metadata_pass
	jmpeq LABEL_END m.pna_main_input_metadata_pass 0x0
	mov m.local_metadata__target_ingress_port14 0x1FE
	LABEL_END :	mov h.spill4.MainControlT_length_499 0xE
	jmpnv LABEL_FALSE_0 h.ipv6
	mov h.spill4.MainControlT_length_499 h.ipv6.payload_length
	add h.spill4.MainControlT_length_499 0x36
	jmp LABEL_END_0
	LABEL_FALSE_0 :	jmpnv LABEL_FALSE_1 h.ipv4
	mov h.spill4.MainControlT_length_499 h.ipv4.total_length
	add h.spill4.MainControlT_length_499 0xE
	jmp LABEL_END_0
	LABEL_FALSE_1 :	jmpnv LABEL_END_0 h.arp
	mov h.spill4.MainControlT_length_499 0x2A
	LABEL_END_0 :	jmpnv LABEL_FALSE_3 h.vlan
	add h.spill4.MainControlT_length_499 0x4
	jmp LABEL_END_3
	LABEL_FALSE_3 :	jmpnv LABEL_END_3 h.reentry
	add h.spill4.MainControlT_length_499 0xE
	LABEL_END_3 :	mov m.local_metadata__target_frame_length18 h.spill4.MainControlT_length_499
	mov h.spill4.MainControlT_old_ttl_and_tos_500 0x0
	jmpnv LABEL_END_5 h.ipv4
	mov h.spill2.MainControlT_tmp_235_310 h.ipv4.ttl
	shl h.spill2.MainControlT_tmp_235_310 0x8
	mov h.spill2.MainControlT_tmp_237_311 h.ipv4.tos
	and h.spill2.MainControlT_tmp_237_311 0xFF
	mov h.spill4.MainControlT_old_ttl_and_tos_500 h.spill2.MainControlT_tmp_235_310
	or h.spill4.MainControlT_old_ttl_and_tos_500 h.spill2.MainControlT_tmp_237_311
	LABEL_END_5 :	mov h.spill4.MainControlT_old_mss_501 0x0
	jmpnv LABEL_END_6 h.tcp_option
	mov h.spill4.MainControlT_old_mss_501 h.tcp_option.value
	LABEL_END_6 :	mov m.Main__arrival_0_reentry_isValid 1
	jmpv LABEL_END_7 h.reentry
	mov m.Main__arrival_0_reentry_isValid 0
	LABEL_END_7 :	mov m.Main__arrival_0_vlan_isValid 1
	jmpv LABEL_END_8 h.vlan
	mov m.Main__arrival_0_vlan_isValid 0
	LABEL_END_8 :	mov h.key0.field0 m.local_metadata__target_ingress_port14
	mov h.key0.field1 m.Main__arrival_0_reentry_isValid
	mov h.key0.field2 m.local_metadata__parsed_side0
	mov h.key0.field3 m.local_metadata__parsed_step1
	mov h.key0.field4 m.Main__arrival_0_vlan_isValid
	mov h.key0.field5 m.local_metadata__parsed_vlan_id2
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
	mov h.spill4.MainControlT_by_505 0x0
	jmpgt LABEL_TRUE_8 h.ipv6.payload_length m.local_metadata__parsed_ipv6_options_length10
	jmp LABEL_END_11
	LABEL_TRUE_8 :	mov h.spill4.MainControlT_by_505 h.ipv6.payload_length
	sub h.spill4.MainControlT_by_505 m.local_metadata__parsed_ipv6_options_length10
	LABEL_END_11 :	mov m.local_metadata__facts_inner_room41 h.spill4.MainControlT_by_505
	mov h.spill0.MainControlT_tmp_0_145 h.ipv4.flags_fragment
	and h.spill0.MainControlT_tmp_0_145 0x3FFF
	mov h.spill0.MainControlT_tmp_1_146 h.spill0.MainControlT_tmp_0_145
	and h.spill0.MainControlT_tmp_1_146 0x3FFF
	jmpneq LABEL_END_10 m.local_metadata__parsed_has_ipv64 0x0
	jmpeq LABEL_END_10 h.spill0.MainControlT_tmp_1_146 0x0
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
	LABEL_TRUE_12 :	mov h.spill0.MainControlT_tmp_3_147 m.local_metadata__parsed_ipv6_payload13
	shr h.spill0.MainControlT_tmp_3_147 0x18
	mov h.spill0.MainControlT_tmp_4_148 h.spill0.MainControlT_tmp_3_147
	and h.spill0.MainControlT_tmp_4_148 0xFF
	mov h.spill0.MainControlT_tmp_5_149 h.spill0.MainControlT_tmp_4_148
	and h.spill0.MainControlT_tmp_5_149 0xFF
	mov h.spill0.MainControlT_tmp_7_150 m.local_metadata__parsed_ipv6_payload13
	shr h.spill0.MainControlT_tmp_7_150 0x18
	mov h.spill0.MainControlT_tmp_8_151 h.spill0.MainControlT_tmp_7_150
	and h.spill0.MainControlT_tmp_8_151 0xFF
	mov h.spill0.MainControlT_tmp_9_152 h.spill0.MainControlT_tmp_8_151
	and h.spill0.MainControlT_tmp_9_152 0xFF
	mov h.spill0.MainControlT_tmp_11_153 m.local_metadata__parsed_ipv6_payload13
	shr h.spill0.MainControlT_tmp_11_153 0x18
	mov h.spill0.MainControlT_tmp_12_154 h.spill0.MainControlT_tmp_11_153
	and h.spill0.MainControlT_tmp_12_154 0xFF
	mov h.spill0.MainControlT_tmp_13_155 h.spill0.MainControlT_tmp_12_154
	and h.spill0.MainControlT_tmp_13_155 0xFF
	mov h.spill0.MainControlT_tmp_15_156 m.local_metadata__parsed_ipv6_payload13
	shr h.spill0.MainControlT_tmp_15_156 0x18
	mov h.spill0.MainControlT_tmp_16_157 h.spill0.MainControlT_tmp_15_156
	and h.spill0.MainControlT_tmp_16_157 0xFF
	mov h.spill0.MainControlT_tmp_17_158 h.spill0.MainControlT_tmp_16_157
	and h.spill0.MainControlT_tmp_17_158 0xFF
	jmpeq LABEL_TRUE_13 h.spill0.MainControlT_tmp_5_149 0x2C
	jmpeq LABEL_TRUE_13 h.spill0.MainControlT_tmp_9_152 0x0
	jmpeq LABEL_TRUE_13 h.spill0.MainControlT_tmp_13_155 0x2B
	jmpeq LABEL_TRUE_13 h.spill0.MainControlT_tmp_17_158 0x3C
	jmp LABEL_END_10
	LABEL_TRUE_13 :	mov m.local_metadata__facts_fragment36 0x1
	LABEL_END_10 :	jmpneq LABEL_END_17 m.local_metadata__settings_check_mac28 0x1
	jmpeq LABEL_END_17 m.local_metadata__parsed_side0 0x2
	mov h.spill0.MainControlT_tmp_33_169 h.ethernet.dst
	shr h.spill0.MainControlT_tmp_33_169 0x28
	mov h.spill1.MainControlT_tmp_34_170 h.spill0.MainControlT_tmp_33_169
	and h.spill1.MainControlT_tmp_34_170 0x1
	mov h.spill1.MainControlT_tmp_35_171 h.spill1.MainControlT_tmp_34_170
	and h.spill1.MainControlT_tmp_35_171 0x1
	jmpneq LABEL_FALSE_15 h.spill1.MainControlT_tmp_35_171 0x1
	mov m.local_metadata__facts_group_mac38 0x1
	jmp LABEL_END_17
	LABEL_FALSE_15 :	mov h.spill0.MainControlT_tmp_25_163 h.ethernet.dst
	shr h.spill0.MainControlT_tmp_25_163 0x20
	mov h.spill0.MainControlT_tmp_26_164 h.spill0.MainControlT_tmp_25_163
	and h.spill0.MainControlT_tmp_26_164 0xFFFF
	mov h.spill0.MainControlT_tmp_27_165 h.spill0.MainControlT_tmp_26_164
	and h.spill0.MainControlT_tmp_27_165 0xFFFF
	mov h.spill0.MainControlT_tmp_29_166 m.local_metadata__settings_mac29
	shr h.spill0.MainControlT_tmp_29_166 0x20
	mov h.spill0.MainControlT_tmp_30_167 h.spill0.MainControlT_tmp_29_166
	and h.spill0.MainControlT_tmp_30_167 0xFFFF
	mov h.spill0.MainControlT_tmp_31_168 h.spill0.MainControlT_tmp_30_167
	and h.spill0.MainControlT_tmp_31_168 0xFFFF
	jmpeq LABEL_FALSE_16 h.spill0.MainControlT_tmp_27_165 h.spill0.MainControlT_tmp_31_168
	mov m.local_metadata__facts_other_mac37 0x1
	jmp LABEL_END_17
	LABEL_FALSE_16 :	mov h.spill0.MainControlT_tmp_19_159 h.ethernet.dst
	and h.spill0.MainControlT_tmp_19_159 0xFFFFFFFF
	mov h.spill0.MainControlT_tmp_20_160 h.spill0.MainControlT_tmp_19_159
	and h.spill0.MainControlT_tmp_20_160 0xFFFFFFFF
	mov h.spill0.MainControlT_tmp_22_161 m.local_metadata__settings_mac29
	and h.spill0.MainControlT_tmp_22_161 0xFFFFFFFF
	mov h.spill0.MainControlT_tmp_23_162 h.spill0.MainControlT_tmp_22_161
	and h.spill0.MainControlT_tmp_23_162 0xFFFFFFFF
	jmpeq LABEL_END_17 h.spill0.MainControlT_tmp_20_160 h.spill0.MainControlT_tmp_23_162
	mov m.local_metadata__facts_other_mac37 0x1
	LABEL_END_17 :	jmpnv LABEL_END_21 h.ipv4
	jmpneq LABEL_END_22 m.local_metadata__settings_verify_ipv4_checksum24 0x1
	mov h.spill2.MainControlT_tmp_238_312 h.ipv4.version_ihl
	shr h.spill2.MainControlT_tmp_238_312 0x4
	mov h.spill2.MainControlT_tmp_239_313 h.spill2.MainControlT_tmp_238_312
	and h.spill2.MainControlT_tmp_239_313 0xF
	mov h.spill2.MainControlT_tmp_240_314 h.spill2.MainControlT_tmp_239_313
	and h.spill2.MainControlT_tmp_240_314 0xF
	mov h.spill2.MainControlT_tmp_243_315 h.spill2.MainControlT_tmp_240_314
	shl h.spill2.MainControlT_tmp_243_315 0x4
	mov h.spill2.MainControlT_tmp_244_316 h.ipv4.version_ihl
	and h.spill2.MainControlT_tmp_244_316 0xF
	mov h.spill2.MainControlT_tmp_245_317 h.spill2.MainControlT_tmp_244_316
	and h.spill2.MainControlT_tmp_245_317 0xF
	mov h.spill2.MainControlT_tmp_248_318 h.spill2.MainControlT_tmp_245_317
	and h.spill2.MainControlT_tmp_248_318 0xF
	mov h.spill2.MainControlT_tmp_249_319 h.spill2.MainControlT_tmp_243_315
	or h.spill2.MainControlT_tmp_249_319 h.spill2.MainControlT_tmp_248_318
	mov h.spill2.MainControlT_tmp_251_320 h.spill2.MainControlT_tmp_249_319
	shl h.spill2.MainControlT_tmp_251_320 0x8
	mov h.spill2.MainControlT_tmp_253_321 h.ipv4.tos
	and h.spill2.MainControlT_tmp_253_321 0xFF
	mov h.spill2.MainControlT_tmp_254_322 h.spill2.MainControlT_tmp_251_320
	or h.spill2.MainControlT_tmp_254_322 h.spill2.MainControlT_tmp_253_321
	mov h.spill2.MainControlT_tmp_257_323 h.spill2.MainControlT_tmp_254_322
	add h.spill2.MainControlT_tmp_257_323 h.ipv4.total_length
	mov h.spill2.MainControlT_tmp_259_324 h.spill2.MainControlT_tmp_257_323
	add h.spill2.MainControlT_tmp_259_324 h.ipv4.identification
	mov h.spill2.MainControlT_tmp_260_325 h.ipv4.flags_fragment
	shr h.spill2.MainControlT_tmp_260_325 0xE
	mov h.spill2.MainControlT_tmp_261_326 h.spill2.MainControlT_tmp_260_325
	and h.spill2.MainControlT_tmp_261_326 0x3
	mov h.spill2.MainControlT_tmp_262_327 h.spill2.MainControlT_tmp_261_326
	and h.spill2.MainControlT_tmp_262_327 0x3
	mov h.spill2.MainControlT_tmp_265_328 h.spill2.MainControlT_tmp_262_327
	shl h.spill2.MainControlT_tmp_265_328 0xE
	mov h.spill2.MainControlT_tmp_266_329 h.ipv4.flags_fragment
	and h.spill2.MainControlT_tmp_266_329 0x3FFF
	mov h.spill2.MainControlT_tmp_267_330 h.spill2.MainControlT_tmp_266_329
	and h.spill2.MainControlT_tmp_267_330 0x3FFF
	mov h.spill2.MainControlT_tmp_270_331 h.spill2.MainControlT_tmp_267_330
	and h.spill2.MainControlT_tmp_270_331 0x3FFF
	mov h.spill2.MainControlT_tmp_271_332 h.spill2.MainControlT_tmp_265_328
	or h.spill2.MainControlT_tmp_271_332 h.spill2.MainControlT_tmp_270_331
	mov h.spill2.MainControlT_tmp_273_333 h.spill2.MainControlT_tmp_259_324
	add h.spill2.MainControlT_tmp_273_333 h.spill2.MainControlT_tmp_271_332
	mov h.spill2.MainControlT_tmp_275_334 h.ipv4.ttl
	shl h.spill2.MainControlT_tmp_275_334 0x8
	mov h.spill2.MainControlT_tmp_277_335 h.ipv4.protocol
	and h.spill2.MainControlT_tmp_277_335 0xFF
	mov h.spill2.MainControlT_tmp_278_336 h.spill2.MainControlT_tmp_275_334
	or h.spill2.MainControlT_tmp_278_336 h.spill2.MainControlT_tmp_277_335
	mov h.spill2.MainControlT_tmp_280_337 h.spill2.MainControlT_tmp_273_333
	add h.spill2.MainControlT_tmp_280_337 h.spill2.MainControlT_tmp_278_336
	mov h.spill2.MainControlT_tmp_282_338 h.spill2.MainControlT_tmp_280_337
	add h.spill2.MainControlT_tmp_282_338 h.ipv4.checksum
	mov h.spill2.MainControlT_tmp_284_339 h.spill2.MainControlT_tmp_282_338
	add h.spill2.MainControlT_tmp_284_339 h.ipv4.src
	mov h.spill4.aftrIngress_Facts_VerifyIpv4Checksum_sum_502 h.spill2.MainControlT_tmp_284_339
	add h.spill4.aftrIngress_Facts_VerifyIpv4Checksum_sum_502 h.ipv4.dst
	jmpnv LABEL_END_23 h.options_4
	mov h.spill2.MainControlT_tmp_286_340 h.ipv4.version_ihl
	shr h.spill2.MainControlT_tmp_286_340 0x4
	mov h.spill2.MainControlT_tmp_287_341 h.spill2.MainControlT_tmp_286_340
	and h.spill2.MainControlT_tmp_287_341 0xF
	mov h.spill2.MainControlT_tmp_288_342 h.spill2.MainControlT_tmp_287_341
	and h.spill2.MainControlT_tmp_288_342 0xF
	mov h.spill2.MainControlT_tmp_291_343 h.spill2.MainControlT_tmp_288_342
	shl h.spill2.MainControlT_tmp_291_343 0x4
	mov h.spill2.MainControlT_tmp_292_344 h.ipv4.version_ihl
	and h.spill2.MainControlT_tmp_292_344 0xF
	mov h.spill2.MainControlT_tmp_293_345 h.spill2.MainControlT_tmp_292_344
	and h.spill2.MainControlT_tmp_293_345 0xF
	mov h.spill2.MainControlT_tmp_296_346 h.spill2.MainControlT_tmp_293_345
	and h.spill2.MainControlT_tmp_296_346 0xF
	mov h.spill2.MainControlT_tmp_297_347 h.spill2.MainControlT_tmp_291_343
	or h.spill2.MainControlT_tmp_297_347 h.spill2.MainControlT_tmp_296_346
	mov h.spill2.MainControlT_tmp_299_348 h.spill2.MainControlT_tmp_297_347
	shl h.spill2.MainControlT_tmp_299_348 0x8
	mov h.spill2.MainControlT_tmp_301_349 h.ipv4.tos
	and h.spill2.MainControlT_tmp_301_349 0xFF
	mov h.spill2.MainControlT_tmp_302_350 h.spill2.MainControlT_tmp_299_348
	or h.spill2.MainControlT_tmp_302_350 h.spill2.MainControlT_tmp_301_349
	mov h.spill2.MainControlT_tmp_305_351 h.spill2.MainControlT_tmp_302_350
	add h.spill2.MainControlT_tmp_305_351 h.ipv4.total_length
	mov h.spill2.MainControlT_tmp_307_352 h.spill2.MainControlT_tmp_305_351
	add h.spill2.MainControlT_tmp_307_352 h.ipv4.identification
	mov h.spill2.MainControlT_tmp_308_353 h.ipv4.flags_fragment
	shr h.spill2.MainControlT_tmp_308_353 0xE
	mov h.spill2.MainControlT_tmp_309_354 h.spill2.MainControlT_tmp_308_353
	and h.spill2.MainControlT_tmp_309_354 0x3
	mov h.spill2.MainControlT_tmp_310_355 h.spill2.MainControlT_tmp_309_354
	and h.spill2.MainControlT_tmp_310_355 0x3
	mov h.spill2.MainControlT_tmp_313_356 h.spill2.MainControlT_tmp_310_355
	shl h.spill2.MainControlT_tmp_313_356 0xE
	mov h.spill2.MainControlT_tmp_314_357 h.ipv4.flags_fragment
	and h.spill2.MainControlT_tmp_314_357 0x3FFF
	mov h.spill2.MainControlT_tmp_315_358 h.spill2.MainControlT_tmp_314_357
	and h.spill2.MainControlT_tmp_315_358 0x3FFF
	mov h.spill2.MainControlT_tmp_318_359 h.spill2.MainControlT_tmp_315_358
	and h.spill2.MainControlT_tmp_318_359 0x3FFF
	mov h.spill2.MainControlT_tmp_319_360 h.spill2.MainControlT_tmp_313_356
	or h.spill2.MainControlT_tmp_319_360 h.spill2.MainControlT_tmp_318_359
	mov h.spill2.MainControlT_tmp_321_361 h.spill2.MainControlT_tmp_307_352
	add h.spill2.MainControlT_tmp_321_361 h.spill2.MainControlT_tmp_319_360
	mov h.spill2.MainControlT_tmp_323_362 h.ipv4.ttl
	shl h.spill2.MainControlT_tmp_323_362 0x8
	mov h.spill2.MainControlT_tmp_325_363 h.ipv4.protocol
	and h.spill2.MainControlT_tmp_325_363 0xFF
	mov h.spill2.MainControlT_tmp_326_364 h.spill2.MainControlT_tmp_323_362
	or h.spill2.MainControlT_tmp_326_364 h.spill2.MainControlT_tmp_325_363
	mov h.spill2.MainControlT_tmp_328_365 h.spill2.MainControlT_tmp_321_361
	add h.spill2.MainControlT_tmp_328_365 h.spill2.MainControlT_tmp_326_364
	mov h.spill2.MainControlT_tmp_330_366 h.spill2.MainControlT_tmp_328_365
	add h.spill2.MainControlT_tmp_330_366 h.ipv4.checksum
	mov h.spill2.MainControlT_tmp_332_367 h.spill2.MainControlT_tmp_330_366
	add h.spill2.MainControlT_tmp_332_367 h.ipv4.src
	mov h.spill2.MainControlT_tmp_334_368 h.spill2.MainControlT_tmp_332_367
	add h.spill2.MainControlT_tmp_334_368 h.ipv4.dst
	mov h.spill4.aftrIngress_Facts_VerifyIpv4Checksum_sum_502 h.spill2.MainControlT_tmp_334_368
	add h.spill4.aftrIngress_Facts_VerifyIpv4Checksum_sum_502 h.options_4.a
	LABEL_END_23 :	jmpnv LABEL_END_24 h.options_8
	mov h.spill2.MainControlT_tmp_337_369 h.spill4.aftrIngress_Facts_VerifyIpv4Checksum_sum_502
	add h.spill2.MainControlT_tmp_337_369 h.options_8.a
	mov h.spill4.aftrIngress_Facts_VerifyIpv4Checksum_sum_502 h.spill2.MainControlT_tmp_337_369
	add h.spill4.aftrIngress_Facts_VerifyIpv4Checksum_sum_502 h.options_8.b
	LABEL_END_24 :	jmpnv LABEL_END_25 h.options_16
	mov h.spill2.MainControlT_tmp_341_370 h.options_16.a
	add h.spill2.MainControlT_tmp_341_370 h.options_16.b
	mov h.spill2.MainControlT_tmp_343_371 h.spill2.MainControlT_tmp_341_370
	add h.spill2.MainControlT_tmp_343_371 h.options_16.c
	mov h.spill3.MainControlT_tmp_345_372 h.spill2.MainControlT_tmp_343_371
	add h.spill3.MainControlT_tmp_345_372 h.options_16.d
	add h.spill4.aftrIngress_Facts_VerifyIpv4Checksum_sum_502 h.spill3.MainControlT_tmp_345_372
	LABEL_END_25 :	jmpnv LABEL_END_26 h.options_32
	mov h.spill3.MainControlT_tmp_348_373 h.options_32.a
	add h.spill3.MainControlT_tmp_348_373 h.options_32.b
	mov h.spill3.MainControlT_tmp_350_374 h.spill3.MainControlT_tmp_348_373
	add h.spill3.MainControlT_tmp_350_374 h.options_32.c
	mov h.spill3.MainControlT_tmp_352_375 h.spill3.MainControlT_tmp_350_374
	add h.spill3.MainControlT_tmp_352_375 h.options_32.d
	add h.spill4.aftrIngress_Facts_VerifyIpv4Checksum_sum_502 h.spill3.MainControlT_tmp_352_375
	LABEL_END_26 :	jmpgt LABEL_TRUE_24 h.spill4.aftrIngress_Facts_VerifyIpv4Checksum_sum_502 0xFFFF
	jmp LABEL_END_27
	LABEL_TRUE_24 :	mov h.spill3.MainControlT_tmp_353_376 h.spill4.aftrIngress_Facts_VerifyIpv4Checksum_sum_502
	and h.spill3.MainControlT_tmp_353_376 0xFFFF
	mov h.spill3.MainControlT_tmp_354_377 h.spill4.aftrIngress_Facts_VerifyIpv4Checksum_sum_502
	shr h.spill3.MainControlT_tmp_354_377 0x10
	mov h.spill4.aftrIngress_Facts_VerifyIpv4Checksum_sum_502 h.spill3.MainControlT_tmp_353_376
	add h.spill4.aftrIngress_Facts_VerifyIpv4Checksum_sum_502 h.spill3.MainControlT_tmp_354_377
	LABEL_END_27 :	jmpgt LABEL_TRUE_25 h.spill4.aftrIngress_Facts_VerifyIpv4Checksum_sum_502 0xFFFF
	jmp LABEL_END_28
	LABEL_TRUE_25 :	mov h.spill3.MainControlT_tmp_355_378 h.spill4.aftrIngress_Facts_VerifyIpv4Checksum_sum_502
	and h.spill3.MainControlT_tmp_355_378 0xFFFF
	mov h.spill3.MainControlT_tmp_356_379 h.spill4.aftrIngress_Facts_VerifyIpv4Checksum_sum_502
	shr h.spill3.MainControlT_tmp_356_379 0x10
	mov h.spill4.aftrIngress_Facts_VerifyIpv4Checksum_sum_502 h.spill3.MainControlT_tmp_355_378
	add h.spill4.aftrIngress_Facts_VerifyIpv4Checksum_sum_502 h.spill3.MainControlT_tmp_356_379
	LABEL_END_28 :	jmpgt LABEL_TRUE_26 h.spill4.aftrIngress_Facts_VerifyIpv4Checksum_sum_502 0xFFFF
	jmp LABEL_END_29
	LABEL_TRUE_26 :	mov h.spill3.MainControlT_tmp_357_380 h.spill4.aftrIngress_Facts_VerifyIpv4Checksum_sum_502
	and h.spill3.MainControlT_tmp_357_380 0xFFFF
	mov h.spill3.MainControlT_tmp_358_381 h.spill4.aftrIngress_Facts_VerifyIpv4Checksum_sum_502
	shr h.spill3.MainControlT_tmp_358_381 0x10
	mov h.spill4.aftrIngress_Facts_VerifyIpv4Checksum_sum_502 h.spill3.MainControlT_tmp_357_380
	add h.spill4.aftrIngress_Facts_VerifyIpv4Checksum_sum_502 h.spill3.MainControlT_tmp_358_381
	LABEL_END_29 :	jmpeq LABEL_END_22 h.spill4.aftrIngress_Facts_VerifyIpv4Checksum_sum_502 0xFFFF
	mov m.local_metadata__target_ipv4_checksum_bad16 0x1
	LABEL_END_22 :	mov h.spill4.MainControlT_by_0_506 0x0
	jmpgt LABEL_TRUE_28 m.local_metadata__facts_parsed_length40 h.ipv4.total_length
	jmp LABEL_END_31
	LABEL_TRUE_28 :	mov h.spill4.MainControlT_by_0_506 m.local_metadata__facts_parsed_length40
	sub h.spill4.MainControlT_by_0_506 h.ipv4.total_length
	LABEL_END_31 :	mov m.local_metadata__facts_missing42 h.spill4.MainControlT_by_0_506
	mov h.spill4.MainControlT_by_1_507 0x0
	jmpgt LABEL_TRUE_29 h.ipv4.total_length m.local_metadata__settings_max_length31
	jmp LABEL_END_32
	LABEL_TRUE_29 :	mov h.spill4.MainControlT_by_1_507 h.ipv4.total_length
	sub h.spill4.MainControlT_by_1_507 m.local_metadata__settings_max_length31
	LABEL_END_32 :	mov m.local_metadata__facts_over_mtu44 h.spill4.MainControlT_by_1_507
	jmpnv LABEL_END_21 h.ipv6
	mov h.spill4.MainControlT_by_2_508 0x0
	jmpgt LABEL_TRUE_31 h.ipv4.total_length m.local_metadata__facts_inner_room41
	jmp LABEL_END_34
	LABEL_TRUE_31 :	mov h.spill4.MainControlT_by_2_508 h.ipv4.total_length
	sub h.spill4.MainControlT_by_2_508 m.local_metadata__facts_inner_room41
	LABEL_END_34 :	mov m.local_metadata__facts_overhang43 h.spill4.MainControlT_by_2_508
	LABEL_END_21 :	jmpneq LABEL_END_35 m.local_metadata__parsed_ipv4_dst12 m.local_metadata__settings_own_ipv430
	mov m.local_metadata__facts_to_us39 0x1
	LABEL_END_35 :	jmpnv LABEL_END_36 h.tcp_option
	jmpneq LABEL_END_36 h.tcp_option.kind_and_length 0x204
	mov h.spill4.MainControlT_by_3_509 0x0
	jmpgt LABEL_TRUE_34 h.tcp_option.value m.local_metadata__settings_max_mss32
	jmp LABEL_END_37
	LABEL_TRUE_34 :	mov h.spill4.MainControlT_by_3_509 h.tcp_option.value
	sub h.spill4.MainControlT_by_3_509 m.local_metadata__settings_max_mss32
	LABEL_END_37 :	mov m.local_metadata__facts_over_mss45 h.spill4.MainControlT_by_3_509
	LABEL_END_36 :	jmpneq LABEL_END_38 m.local_metadata__parsed_has_ipv64 0x0
	jmpneq LABEL_END_38 m.local_metadata__settings_hash_flow_label27 0x1
	mov m.MainControlT_tmp_533 h.ipv4.src
	mov m.MainControlT_tmp_534 h.ipv4.dst
	mov m.MainControlT_tmp_535 h.ipv4.protocol
	mov m.MainControlT_tmp_536 m.local_metadata__parsed_src_port6
	mov m.MainControlT_tmp_537 m.local_metadata__parsed_dst_port7
	hash crc32 m.MainControlT_LwaftrIngress_Facts_HashFlow_hashed  m.MainControlT_tmp_533 m.MainControlT_tmp_537
	mov h.spill3.MainControlT_tmp_359_382 m.MainControlT_LwaftrIngress_Facts_HashFlow_hashed
	and h.spill3.MainControlT_tmp_359_382 0xFFFFF
	mov h.spill3.MainControlT_tmp_360_383 h.spill3.MainControlT_tmp_359_382
	and h.spill3.MainControlT_tmp_360_383 0xFFFFF
	mov m.local_metadata__settings_flow_label33 h.spill3.MainControlT_tmp_360_383
	LABEL_END_38 :	jmpneq LABEL_END_39 m.local_metadata__parsed_has_ipv64 0x0
	mov h.spill3.MainControlT_tmp_362_384 h.ipv4.tos
	shl h.spill3.MainControlT_tmp_362_384 0x14
	mov h.spill3.MainControlT_tmp_363_385 h.spill3.MainControlT_tmp_362_384
	or h.spill3.MainControlT_tmp_363_385 0x60000000
	mov m.local_metadata__facts_ipv6_start46 h.spill3.MainControlT_tmp_363_385
	or m.local_metadata__facts_ipv6_start46 m.local_metadata__settings_flow_label33
	LABEL_END_39 :	mov h.key2.field0 m.local_metadata__parsed_ipv4_dst12
	table _destinations_0
	jmpnv LABEL_END_40 h.ipv6
	mov h.key3.field0 m.local_metadata__parsed_ipv4_src11
	table _sources_0
	table _br_indices_0
	LABEL_END_40 :	jmpnv LABEL_FALSE_38 h.ipv6
	mov m.local_metadata__lookup_address47 h.ipv4.src
	mov m.local_metadata__lookup_port_mask51 m.local_metadata__source_port_mask61
	mov m.local_metadata__lookup_first_port52 m.local_metadata__source_first_port62
	jmp LABEL_END_41
	LABEL_FALSE_38 :	mov m.local_metadata__lookup_address47 h.ipv4.dst
	mov m.local_metadata__lookup_port_mask51 m.local_metadata__destination_port_mask58
	mov m.local_metadata__lookup_first_port52 m.local_metadata__destination_first_port59
	LABEL_END_41 :	jmpneq LABEL_FALSE_39 m.local_metadata__parsed_has_ports5 0x1
	jmpneq LABEL_FALSE_39 m.local_metadata__parsed_has_ipv64 0x1
	mov m.local_metadata__lookup_has_port49 0x1
	mov m.local_metadata__lookup_port48 h.transport.src_port
	jmp LABEL_END_42
	LABEL_FALSE_39 :	jmpneq LABEL_FALSE_40 m.local_metadata__parsed_has_ports5 0x1
	mov m.local_metadata__lookup_has_port49 0x1
	mov m.local_metadata__lookup_port48 h.transport.dst_port
	jmp LABEL_END_42
	LABEL_FALSE_40 :	jmpneq LABEL_FALSE_41 m.local_metadata__parsed_step1 0x3
	mov m.local_metadata__lookup_has_port49 0x1
	mov m.local_metadata__lookup_port48 h.reentry.quoted_port
	jmp LABEL_END_42
	LABEL_FALSE_41 :	mov h.spill1.MainControlT_tmp_45_178 h.transport.src_port
	shr h.spill1.MainControlT_tmp_45_178 0x8
	mov h.spill1.MainControlT_tmp_46_179 h.spill1.MainControlT_tmp_45_178
	and h.spill1.MainControlT_tmp_46_179 0xFF
	mov h.spill1.MainControlT_tmp_47_180 h.spill1.MainControlT_tmp_46_179
	and h.spill1.MainControlT_tmp_47_180 0xFF
	mov h.spill1.MainControlT_tmp_49_181 h.transport.src_port
	shr h.spill1.MainControlT_tmp_49_181 0x8
	mov h.spill1.MainControlT_tmp_50_182 h.spill1.MainControlT_tmp_49_181
	and h.spill1.MainControlT_tmp_50_182 0xFF
	mov h.spill1.MainControlT_tmp_51_183 h.spill1.MainControlT_tmp_50_182
	and h.spill1.MainControlT_tmp_51_183 0xFF
	jmpnv LABEL_END_42 h.transport
	jmpeq LABEL_TRUE_42 h.spill1.MainControlT_tmp_47_180 0x8
	jmpeq LABEL_TRUE_42 h.spill1.MainControlT_tmp_51_183 0x0
	jmp LABEL_END_42
	LABEL_TRUE_42 :	mov h.spill1.MainControlT_tmp_37_172 h.transport.src_port
	shr h.spill1.MainControlT_tmp_37_172 0x8
	mov h.spill1.MainControlT_tmp_38_173 h.spill1.MainControlT_tmp_37_172
	and h.spill1.MainControlT_tmp_38_173 0xFF
	mov h.spill1.MainControlT_tmp_39_174 h.spill1.MainControlT_tmp_38_173
	and h.spill1.MainControlT_tmp_39_174 0xFF
	mov h.spill1.MainControlT_tmp_41_175 h.transport.src_port
	shr h.spill1.MainControlT_tmp_41_175 0x8
	mov h.spill1.MainControlT_tmp_42_176 h.spill1.MainControlT_tmp_41_175
	and h.spill1.MainControlT_tmp_42_176 0xFF
	mov h.spill1.MainControlT_tmp_43_177 h.spill1.MainControlT_tmp_42_176
	and h.spill1.MainControlT_tmp_43_177 0xFF
	jmpeq LABEL_TRUE_43 m.local_metadata__settings_echo_by_identifier22 0x1
	jmpneq LABEL_FALSE_43HALF m.local_metadata__parsed_has_ipv64 0x1
	jmpneq LABEL_FALSE_43HALF h.spill1.MainControlT_tmp_39_174 0x8
	jmp LABEL_TRUE_43
	LABEL_FALSE_43HALF :	jmpneq LABEL_FALSE_43 m.local_metadata__parsed_has_ipv64 0x0
	jmpneq LABEL_FALSE_43 h.spill1.MainControlT_tmp_43_177 0x0
	LABEL_TRUE_43 :	mov m.local_metadata__lookup_has_port49 0x1
	mov m.local_metadata__lookup_port48 h.transport.identifier
	jmp LABEL_END_42
	LABEL_FALSE_43 :	mov m.local_metadata__lookup_has_port49 0x1
	LABEL_END_42 :	jmpneq LABEL_FALSE_44 m.local_metadata__lookup_has_port49 0x1
	mov m.local_metadata__lookup_masked_port50 m.local_metadata__lookup_port48
	and m.local_metadata__lookup_masked_port50 m.local_metadata__lookup_port_mask51
	mov h.spill4.MainControlT_by_4_510 0x0
	jmpgt LABEL_TRUE_45 m.local_metadata__lookup_first_port52 m.local_metadata__lookup_port48
	jmp LABEL_END_48
	LABEL_TRUE_45 :	mov h.spill4.MainControlT_by_4_510 m.local_metadata__lookup_first_port52
	sub h.spill4.MainControlT_by_4_510 m.local_metadata__lookup_port48
	LABEL_END_48 :	mov m.local_metadata__lookup_foreign_port53 h.spill4.MainControlT_by_4_510
	jmp LABEL_END_47
	LABEL_FALSE_44 :	mov m.local_metadata__lookup_foreign_port53 m.local_metadata__lookup_port_mask51
	LABEL_END_47 :	jmpnv LABEL_END_49 h.ipv4
	mov m.Main__softwires_0_local_metadata__lookup_address47 m.local_metadata__lookup_address47
	mov m.Main__softwires_0_local_metadata__lookup_masked_port50 m.local_metadata__lookup_masked_port50
	mov m.Main__softwires_0_local_metadata__lookup_port_mask51 m.local_metadata__lookup_port_mask51
	mov h.key4.field0 m.Main__softwires_0_local_metadata__lookup_address47
	mov h.key4.field1 m.Main__softwires_0_local_metadata__lookup_masked_port50
	mov h.key4.field2 m.Main__softwires_0_local_metadata__lookup_port_mask51
	table _softwires_0
	LABEL_END_49 :	jmpneq LABEL_END_50 m.local_metadata__reason64 0x0
	jmpnv LABEL_FALSE_48 h.ether_type
	jmpneq LABEL_FALSE_48 m.local_metadata__parsed_has_network3 0x0
	jmpeq LABEL_FALSE_48 m.local_metadata__parsed_side0 0x1
	jmpeq LABEL_FALSE_48 h.ether_type.value 0x800
	jmpeq LABEL_FALSE_48 h.ether_type.value 0x806
	mov m.local_metadata__reason64 0x22
	jmp LABEL_END_50
	LABEL_FALSE_48 :	jmpneq LABEL_FALSE_49 m.local_metadata__parsed_has_network3 0x0
	mov m.local_metadata__reason64 0x23
	jmp LABEL_END_50
	LABEL_FALSE_49 :	jmpneq LABEL_FALSE_50 m.local_metadata__facts_other_mac37 0x1
	mov m.local_metadata__reason64 0x25
	jmp LABEL_END_50
	LABEL_FALSE_50 :	jmpneq LABEL_FALSE_51 m.local_metadata__settings_verify_ipv4_checksum24 0x1
	jmpneq LABEL_FALSE_51 m.local_metadata__target_ipv4_checksum_bad16 0x1
	mov m.local_metadata__reason64 0x26
	jmp LABEL_END_50
	LABEL_FALSE_51 :	mov h.spill1.MainControlT_tmp_53_184 m.local_metadata__origin63
	shr h.spill1.MainControlT_tmp_53_184 0x2
	and h.spill1.MainControlT_tmp_53_184 0x7
	mov h.spill1.MainControlT_tmp_54_185 h.spill1.MainControlT_tmp_53_184
	and h.spill1.MainControlT_tmp_54_185 0x1
	mov h.spill1.MainControlT_tmp_55_186 h.spill1.MainControlT_tmp_54_185
	and h.spill1.MainControlT_tmp_55_186 0x1
	jmpneq LABEL_FALSE_52 m.local_metadata__facts_fragment36 0x1
	jmpeq LABEL_TRUE_52 h.spill1.MainControlT_tmp_55_186 0x0
	jmpeq LABEL_TRUE_52 m.local_metadata__origin63 0x7
	LABEL_FALSE_52 :	jmpeq LABEL_TRUE_53 m.local_metadata__target_truncated15 0x1
	jmpneq LABEL_TRUE_53 m.local_metadata__facts_missing42 0x0
	jmpneq LABEL_TRUE_53 m.local_metadata__facts_overhang43 0x0
	jmpneq LABEL_FALSE_54 m.local_metadata__parsed_step1 0x0
	jmpneq LABEL_FALSE_54 m.local_metadata__parsed_side0 0x0
	mov h.spill3.MainControlT_tmp_365_386 h.ipv4.version_ihl
	and h.spill3.MainControlT_tmp_365_386 0xF
	mov h.spill3.MainControlT_tmp_366_387 h.spill3.MainControlT_tmp_365_386
	and h.spill3.MainControlT_tmp_366_387 0xF
	mov h.spill4.MainControlT_key_513 h.spill3.MainControlT_tmp_366_387
	mov h.spill3.MainControlT_tmp_367_388 h.ipv4.flags_fragment
	shr h.spill3.MainControlT_tmp_367_388 0xE
	mov h.spill3.MainControlT_tmp_368_389 h.spill3.MainControlT_tmp_367_388
	and h.spill3.MainControlT_tmp_368_389 0x3
	mov h.spill3.MainControlT_tmp_369_390 h.spill3.MainControlT_tmp_368_389
	and h.spill3.MainControlT_tmp_369_390 0x3
	mov h.spill4.MainControlT_key_0_514 h.spill3.MainControlT_tmp_369_390
	mov h.spill3.MainControlT_tmp_370_391 h.ipv4.flags_fragment
	and h.spill3.MainControlT_tmp_370_391 0x3FFF
	mov h.spill3.MainControlT_tmp_371_392 h.spill3.MainControlT_tmp_370_391
	and h.spill3.MainControlT_tmp_371_392 0x3FFF
	mov h.spill4.MainControlT_key_1_515 h.spill3.MainControlT_tmp_371_392
	mov m.Main__ipv4_ingress_acl_1_ethernet_dst h.ethernet.dst
	mov m.Main__ipv4_ingress_acl_1_ethernet_src h.ethernet.src
	mov m.Main__ipv4_ingress_acl_1_arp_isValid 1
	jmpv LABEL_END_58 h.arp
	mov m.Main__ipv4_ingress_acl_1_arp_isValid 0
	LABEL_END_58 :	mov m.Main__ipv4_ingress_acl_1_arp_operation h.arp.operation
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
	mov h.key5.field0 m.local_metadata__settings_filter_bank19
	mov h.key5.field1 m.Main__ipv4_ingress_acl_1_ethernet_dst
	mov h.key5.field2 m.Main__ipv4_ingress_acl_1_ethernet_src
	mov h.key5.field3 m.Main__ipv4_ingress_acl_1_arp_isValid
	mov h.key5.field4 m.Main__ipv4_ingress_acl_1_arp_operation
	mov h.key5.field5 h.spill4.MainControlT_key_513
	mov h.key5.field6 m.Main__ipv4_ingress_acl_1_ipv4_tos
	mov h.key5.field7 m.Main__ipv4_ingress_acl_1_ipv4_total_length
	mov h.key5.field8 m.Main__ipv4_ingress_acl_1_ipv4_identification
	mov h.key5.field9 h.spill4.MainControlT_key_0_514
	mov h.key5.field10 h.spill4.MainControlT_key_1_515
	mov h.key5.field11 m.Main__ipv4_ingress_acl_1_ipv4_ttl
	mov h.key5.field12 m.Main__ipv4_ingress_acl_1_ipv4_protocol
	mov h.key5.field13 m.local_metadata__parsed_ipv4_src11
	mov h.key5.field14 m.local_metadata__parsed_ipv4_dst12
	mov h.key5.field15 m.Main__ipv4_ingress_acl_1_transport_src_port
	mov h.key5.field16 m.Main__ipv4_ingress_acl_1_transport_dst_port
	mov h.key5.field17 m.Main__ipv4_ingress_acl_1_transport_identifier
	mov h.key5.field18 m.Main__ipv4_ingress_acl_1_transport_sequence
	mov h.key5.field19 m.Main__ipv4_ingress_acl_1_tcp_offset_and_flags
	mov h.key5.field20 m.Main__ipv4_ingress_acl_1_tcp_window
	mov h.key5.field21 h.spill4.MainControlT_length_499
	table _ipv4_ingress_acl_1
	jmp LABEL_END_50
	LABEL_FALSE_54 :	jmpneq LABEL_END_50 m.local_metadata__parsed_step1 0x0
	jmpneq LABEL_END_50 m.local_metadata__parsed_side0 0x1
	mov h.spill3.MainControlT_tmp_372_393 h.ipv6.version_traffic_class_flow_la0
	shr h.spill3.MainControlT_tmp_372_393 0x14
	mov h.spill3.MainControlT_tmp_373_394 h.spill3.MainControlT_tmp_372_393
	and h.spill3.MainControlT_tmp_373_394 0xFF
	mov h.spill3.MainControlT_tmp_374_395 h.spill3.MainControlT_tmp_373_394
	and h.spill3.MainControlT_tmp_374_395 0xFF
	mov h.spill4.MainControlT_key_2_516 h.spill3.MainControlT_tmp_374_395
	mov h.spill3.MainControlT_tmp_375_396 h.ipv6.version_traffic_class_flow_la0
	and h.spill3.MainControlT_tmp_375_396 0xFFFFF
	mov h.spill3.MainControlT_tmp_376_397 h.spill3.MainControlT_tmp_375_396
	and h.spill3.MainControlT_tmp_376_397 0xFFFFF
	mov h.spill4.MainControlT_key_3_517 h.spill3.MainControlT_tmp_376_397
	mov m.Main__ipv6_ingress_acl_1_ethernet_dst h.ethernet.dst
	mov m.Main__ipv6_ingress_acl_1_ethernet_src h.ethernet.src
	mov m.Main__ipv6_ingress_acl_1_ipv6_payload_length h.ipv6.payload_length
	mov m.Main__ipv6_ingress_acl_1_ipv6_next_header h.ipv6.next_header
	mov m.Main__ipv6_ingress_acl_1_ipv6_hop_limit h.ipv6.hop_limit
	mov m.Main__ipv6_ingress_acl_1_ipv6_src h.ipv6.src
	mov h.spill0.Main__ipv6_ingress_acl_1_ipv6_dst_103 h.ipv6.dst
	mov h.spill0._ipv6_ingress_acl_1_tcp_offset_and_flags_104 h.tcp.offset_and_flags
	mov h.key6.field0 m.local_metadata__settings_filter_bank19
	mov h.key6.field1 m.Main__ipv6_ingress_acl_1_ethernet_dst
	mov h.key6.field2 m.Main__ipv6_ingress_acl_1_ethernet_src
	mov h.key6.field3 h.spill4.MainControlT_key_2_516
	mov h.key6.field4 h.spill4.MainControlT_key_3_517
	mov h.key6.field5 m.Main__ipv6_ingress_acl_1_ipv6_payload_length
	mov h.key6.field6 m.Main__ipv6_ingress_acl_1_ipv6_next_header
	mov h.key6.field7 m.Main__ipv6_ingress_acl_1_ipv6_hop_limit
	mov h.key6.field8 m.Main__ipv6_ingress_acl_1_ipv6_src
	mov h.key6.field9 h.spill0.Main__ipv6_ingress_acl_1_ipv6_dst_103
	mov h.key6.field10 m.local_metadata__parsed_ipv6_payload13
	mov h.key6.field11 h.spill0._ipv6_ingress_acl_1_tcp_offset_and_flags_104
	mov h.key6.field12 h.spill4.MainControlT_length_499
	table _ipv6_ingress_acl_1
	jmp LABEL_END_50
	LABEL_TRUE_53 :	mov m.local_metadata__reason64 0x23
	jmp LABEL_END_50
	LABEL_TRUE_52 :	mov m.local_metadata__reason64 0x12
	LABEL_END_50 :	jmpneq LABEL_END_60 m.local_metadata__reason64 0x0
	jmpnv LABEL_FALSE_57 h.ipv4
	mov h.spill1.MainControlT_tmp_138_246 m.local_metadata__parsed_step1
	shr h.spill1.MainControlT_tmp_138_246 0x1
	mov h.spill1.MainControlT_tmp_139_247 h.spill1.MainControlT_tmp_138_246
	and h.spill1.MainControlT_tmp_139_247 0x3
	mov h.spill1.MainControlT_tmp_140_248 h.spill1.MainControlT_tmp_139_247
	and h.spill1.MainControlT_tmp_140_248 0x3
	mov h.spill1.MainControlT_tmp_142_249 h.transport.src_port
	shr h.spill1.MainControlT_tmp_142_249 0x8
	mov h.spill1.MainControlT_tmp_143_250 h.spill1.MainControlT_tmp_142_249
	and h.spill1.MainControlT_tmp_143_250 0xFF
	mov h.spill1.MainControlT_tmp_144_251 h.spill1.MainControlT_tmp_143_250
	and h.spill1.MainControlT_tmp_144_251 0xFF
	jmpneq LABEL_FALSE_58 m.local_metadata__parsed_has_ipv64 0x0
	jmpneq LABEL_FALSE_58 h.ipv4.protocol 0x1
	jmpneq LABEL_FALSE_58 h.spill1.MainControlT_tmp_140_248 0x0
	jmpneq LABEL_FALSE_58 h.spill1.MainControlT_tmp_144_251 0x8
	jmpneq LABEL_FALSE_58 m.local_metadata__facts_to_us39 0x1
	mov m.local_metadata__reason64 0x11
	jmp LABEL_END_60
	LABEL_FALSE_58 :	mov h.spill1.MainControlT_tmp_134_243 m.local_metadata__parsed_step1
	shr h.spill1.MainControlT_tmp_134_243 0x1
	mov h.spill1.MainControlT_tmp_135_244 h.spill1.MainControlT_tmp_134_243
	and h.spill1.MainControlT_tmp_135_244 0x3
	mov h.spill1.MainControlT_tmp_136_245 h.spill1.MainControlT_tmp_135_244
	and h.spill1.MainControlT_tmp_136_245 0x3
	jmpneq LABEL_FALSE_59 m.local_metadata__parsed_has_ipv64 0x0
	jmpneq LABEL_FALSE_59 h.ipv4.protocol 0x1
	jmpneq LABEL_FALSE_59 h.spill1.MainControlT_tmp_136_245 0x0
	jmpneq LABEL_FALSE_59 m.local_metadata__settings_allow_icmp21 0x0
	mov m.local_metadata__reason64 0x27
	jmp LABEL_END_60
	LABEL_FALSE_59 :	mov h.spill1.MainControlT_tmp_118_231 m.local_metadata__parsed_step1
	shr h.spill1.MainControlT_tmp_118_231 0x1
	mov h.spill1.MainControlT_tmp_119_232 h.spill1.MainControlT_tmp_118_231
	and h.spill1.MainControlT_tmp_119_232 0x3
	mov h.spill1.MainControlT_tmp_120_233 h.spill1.MainControlT_tmp_119_232
	and h.spill1.MainControlT_tmp_120_233 0x3
	mov h.spill1.MainControlT_tmp_122_234 h.transport.src_port
	shr h.spill1.MainControlT_tmp_122_234 0x8
	mov h.spill1.MainControlT_tmp_123_235 h.spill1.MainControlT_tmp_122_234
	and h.spill1.MainControlT_tmp_123_235 0xFF
	mov h.spill1.MainControlT_tmp_124_236 h.spill1.MainControlT_tmp_123_235
	and h.spill1.MainControlT_tmp_124_236 0xFF
	mov h.spill1.MainControlT_tmp_126_237 h.transport.src_port
	shr h.spill1.MainControlT_tmp_126_237 0x8
	mov h.spill1.MainControlT_tmp_127_238 h.spill1.MainControlT_tmp_126_237
	and h.spill1.MainControlT_tmp_127_238 0xFF
	mov h.spill1.MainControlT_tmp_128_239 h.spill1.MainControlT_tmp_127_238
	and h.spill1.MainControlT_tmp_128_239 0xFF
	mov h.spill1.MainControlT_tmp_130_240 h.transport.src_port
	shr h.spill1.MainControlT_tmp_130_240 0x8
	mov h.spill1.MainControlT_tmp_131_241 h.spill1.MainControlT_tmp_130_240
	and h.spill1.MainControlT_tmp_131_241 0xFF
	mov h.spill1.MainControlT_tmp_132_242 h.spill1.MainControlT_tmp_131_241
	and h.spill1.MainControlT_tmp_132_242 0xFF
	jmpneq LABEL_FALSE_60 m.local_metadata__parsed_has_ipv64 0x0
	jmpneq LABEL_FALSE_60 h.ipv4.protocol 0x1
	jmpneq LABEL_FALSE_60 h.spill1.MainControlT_tmp_120_233 0x0
	jmpneq LABEL_FALSE_60 m.local_metadata__destination_found57 0x1
	jmpeq LABEL_TRUE_60 h.spill1.MainControlT_tmp_124_236 0x3
	jmpeq LABEL_TRUE_60 h.spill1.MainControlT_tmp_128_239 0xB
	jmpeq LABEL_TRUE_60 h.spill1.MainControlT_tmp_132_242 0xC
	jmpneq LABEL_FALSE_60 m.local_metadata__settings_verify_icmp_checksum25 0x1
	jmpneq LABEL_FALSE_60 m.local_metadata__target_icmp_checksum_good17 0x0
	LABEL_TRUE_60 :	mov m.local_metadata__reason64 0x16
	jmp LABEL_END_60
	LABEL_FALSE_60 :	jmpneq LABEL_FALSE_61 m.local_metadata__facts_group_mac38 0x1
	mov m.local_metadata__reason64 0x25
	jmp LABEL_END_60
	LABEL_FALSE_61 :	mov h.spill1.MainControlT_tmp_112_227 h.ipv4.flags_fragment
	and h.spill1.MainControlT_tmp_112_227 0x3FFF
	mov h.spill1.MainControlT_tmp_113_228 h.spill1.MainControlT_tmp_112_227
	and h.spill1.MainControlT_tmp_113_228 0x3FFF
	mov h.spill1.MainControlT_tmp_115_229 h.spill1.MainControlT_tmp_113_228
	and h.spill1.MainControlT_tmp_115_229 0x1FFF
	mov h.spill1.MainControlT_tmp_116_230 h.spill1.MainControlT_tmp_115_229
	and h.spill1.MainControlT_tmp_116_230 0x1FFF
	jmpneq LABEL_FALSE_62 m.local_metadata__parsed_has_ipv64 0x1
	jmpeq LABEL_FALSE_62 h.spill1.MainControlT_tmp_116_230 0x0
	jmpeq LABEL_FALSE_62 m.local_metadata__parsed_step1 0x3
	jmpeq LABEL_FALSE_62 m.local_metadata__source_port_mask61 0x0
	mov m.local_metadata__reason64 0x15
	jmp LABEL_END_60
	LABEL_FALSE_62 :	mov h.spill1.MainControlT_tmp_96_215 m.local_metadata__parsed_step1
	shr h.spill1.MainControlT_tmp_96_215 0x1
	mov h.spill1.MainControlT_tmp_97_216 h.spill1.MainControlT_tmp_96_215
	and h.spill1.MainControlT_tmp_97_216 0x3
	mov h.spill1.MainControlT_tmp_98_217 h.spill1.MainControlT_tmp_97_216
	and h.spill1.MainControlT_tmp_98_217 0x3
	mov h.spill1.MainControlT_tmp_100_218 h.transport.src_port
	shr h.spill1.MainControlT_tmp_100_218 0x8
	mov h.spill1.MainControlT_tmp_101_219 h.spill1.MainControlT_tmp_100_218
	and h.spill1.MainControlT_tmp_101_219 0xFF
	mov h.spill1.MainControlT_tmp_102_220 h.spill1.MainControlT_tmp_101_219
	and h.spill1.MainControlT_tmp_102_220 0xFF
	mov h.spill1.MainControlT_tmp_104_221 h.transport.src_port
	shr h.spill1.MainControlT_tmp_104_221 0x8
	mov h.spill1.MainControlT_tmp_105_222 h.spill1.MainControlT_tmp_104_221
	and h.spill1.MainControlT_tmp_105_222 0xFF
	mov h.spill1.MainControlT_tmp_106_223 h.spill1.MainControlT_tmp_105_222
	and h.spill1.MainControlT_tmp_106_223 0xFF
	mov h.spill1.MainControlT_tmp_108_224 h.transport.src_port
	shr h.spill1.MainControlT_tmp_108_224 0x8
	mov h.spill1.MainControlT_tmp_109_225 h.spill1.MainControlT_tmp_108_224
	and h.spill1.MainControlT_tmp_109_225 0xFF
	mov h.spill1.MainControlT_tmp_110_226 h.spill1.MainControlT_tmp_109_225
	and h.spill1.MainControlT_tmp_110_226 0xFF
	jmpneq LABEL_FALSE_63 m.local_metadata__parsed_has_ipv64 0x1
	jmpneq LABEL_FALSE_63 h.ipv4.protocol 0x1
	jmpneq LABEL_FALSE_63 h.spill1.MainControlT_tmp_98_217 0x0
	jmpnv LABEL_FALSE_63 h.transport
	jmpeq LABEL_TRUE_63 h.spill1.MainControlT_tmp_102_220 0x3
	jmpeq LABEL_TRUE_63 h.spill1.MainControlT_tmp_106_223 0xB
	jmpeq LABEL_TRUE_63 h.spill1.MainControlT_tmp_110_226 0xC
	LABEL_FALSE_63 :	mov h.spill1.MainControlT_tmp_86_208 h.ipv4.flags_fragment
	and h.spill1.MainControlT_tmp_86_208 0x3FFF
	mov h.spill1.MainControlT_tmp_87_209 h.spill1.MainControlT_tmp_86_208
	and h.spill1.MainControlT_tmp_87_209 0x3FFF
	mov h.spill1.MainControlT_tmp_89_210 h.spill1.MainControlT_tmp_87_209
	and h.spill1.MainControlT_tmp_89_210 0x1FFF
	mov h.spill1.MainControlT_tmp_90_211 h.spill1.MainControlT_tmp_89_210
	and h.spill1.MainControlT_tmp_90_211 0x1FFF
	mov h.spill1.MainControlT_tmp_92_212 h.transport.src_port
	shr h.spill1.MainControlT_tmp_92_212 0x8
	mov h.spill1.MainControlT_tmp_93_213 h.spill1.MainControlT_tmp_92_212
	and h.spill1.MainControlT_tmp_93_213 0xFF
	mov h.spill1.MainControlT_tmp_94_214 h.spill1.MainControlT_tmp_93_213
	and h.spill1.MainControlT_tmp_94_214 0xFF
	jmpneq LABEL_FALSE_64 m.local_metadata__parsed_has_ipv64 0x1
	jmpneq LABEL_FALSE_64 m.local_metadata__facts_to_us39 0x1
	jmpneq LABEL_FALSE_64 h.ipv4.protocol 0x1
	jmpneq LABEL_TRUE_64 h.spill1.MainControlT_tmp_90_211 0x0
	jmpeq LABEL_TRUE_64 h.spill1.MainControlT_tmp_94_214 0x8
	LABEL_FALSE_64 :	mov h.spill1.MainControlT_tmp_78_202 m.local_metadata__parsed_step1
	shr h.spill1.MainControlT_tmp_78_202 0x1
	mov h.spill1.MainControlT_tmp_79_203 h.spill1.MainControlT_tmp_78_202
	and h.spill1.MainControlT_tmp_79_203 0x3
	mov h.spill1.MainControlT_tmp_80_204 h.spill1.MainControlT_tmp_79_203
	and h.spill1.MainControlT_tmp_80_204 0x3
	mov h.spill1.MainControlT_tmp_82_205 m.local_metadata__settings_max_mss32
	shr h.spill1.MainControlT_tmp_82_205 0xF
	mov h.spill1.MainControlT_tmp_83_206 h.spill1.MainControlT_tmp_82_205
	and h.spill1.MainControlT_tmp_83_206 0x1
	mov h.spill1.MainControlT_tmp_84_207 h.spill1.MainControlT_tmp_83_206
	and h.spill1.MainControlT_tmp_84_207 0x1
	jmpnv LABEL_FALSE_65 h.tcp_option
	jmpneq LABEL_FALSE_65 h.spill1.MainControlT_tmp_80_204 0x0
	jmpneq LABEL_FALSE_65 h.spill1.MainControlT_tmp_84_207 0x0
	jmpeq LABEL_FALSE_65 h.tcp_option.kind_and_length 0x204
	mov m.local_metadata__reason64 0x14
	mov m.local_metadata__needs_softwire69 0x1
	jmp LABEL_END_60
	LABEL_FALSE_65 :	mov h.spill1.MainControlT_tmp_68_195 h.ipv6.version_traffic_class_flow_la0
	shr h.spill1.MainControlT_tmp_68_195 0x14
	mov h.spill1.MainControlT_tmp_69_196 h.spill1.MainControlT_tmp_68_195
	and h.spill1.MainControlT_tmp_69_196 0xFF
	mov h.spill1.MainControlT_tmp_70_197 h.spill1.MainControlT_tmp_69_196
	and h.spill1.MainControlT_tmp_70_197 0xFF
	mov h.spill1.MainControlT_tmp_72_198 h.spill1.MainControlT_tmp_70_197
	and h.spill1.MainControlT_tmp_72_198 0x3
	mov h.spill1.MainControlT_tmp_73_199 h.spill1.MainControlT_tmp_72_198
	and h.spill1.MainControlT_tmp_73_199 0x3
	mov h.spill1.MainControlT_tmp_75_200 h.ipv4.tos
	and h.spill1.MainControlT_tmp_75_200 0x3
	mov h.spill1.MainControlT_tmp_76_201 h.spill1.MainControlT_tmp_75_200
	and h.spill1.MainControlT_tmp_76_201 0x3
	jmpneq LABEL_FALSE_66 m.local_metadata__parsed_has_ipv64 0x1
	jmpneq LABEL_FALSE_66 m.local_metadata__settings_propagate_ecn26 0x1
	jmpneq LABEL_FALSE_66 h.spill1.MainControlT_tmp_73_199 0x3
	jmpneq LABEL_FALSE_66 h.spill1.MainControlT_tmp_76_201 0x0
	mov m.local_metadata__reason64 0x2A
	mov m.local_metadata__needs_softwire69 0x1
	jmp LABEL_END_60
	LABEL_FALSE_66 :	jmpneq LABEL_FALSE_67 m.local_metadata__parsed_has_ipv64 0x1
	jmpneq LABEL_FALSE_67 m.local_metadata__settings_hairpinning20 0x1
	jmpneq LABEL_FALSE_67 m.local_metadata__destination_found57 0x1
	mov m.local_metadata__reason64 0x3
	mov m.local_metadata__needs_softwire69 0x1
	jmp LABEL_END_60
	LABEL_FALSE_67 :	mov h.spill1.MainControlT_tmp_64_192 h.ipv4.ttl
	shr h.spill1.MainControlT_tmp_64_192 0x1
	mov h.spill1.MainControlT_tmp_65_193 h.spill1.MainControlT_tmp_64_192
	and h.spill1.MainControlT_tmp_65_193 0x7F
	mov h.spill1.MainControlT_tmp_66_194 h.spill1.MainControlT_tmp_65_193
	and h.spill1.MainControlT_tmp_66_194 0x7F
	jmpneq LABEL_FALSE_68 h.spill1.MainControlT_tmp_66_194 0x0
	jmpeq LABEL_TRUE_68 m.local_metadata__parsed_has_ipv64 0x0
	jmpeq LABEL_TRUE_68 m.local_metadata__settings_decrement_ttl23 0x1
	LABEL_FALSE_68 :	jmpneq LABEL_FALSE_69 m.local_metadata__parsed_has_ipv64 0x0
	jmpneq LABEL_FALSE_69 m.local_metadata__facts_over_mtu44 0x0
	mov m.local_metadata__reason64 0x1
	mov m.local_metadata__needs_softwire69 0x1
	jmp LABEL_END_60
	LABEL_FALSE_69 :	jmpneq LABEL_FALSE_70 m.local_metadata__facts_over_mtu44 0x0
	mov m.local_metadata__reason64 0x2
	mov m.local_metadata__needs_softwire69 0x1
	jmp LABEL_END_60
	LABEL_FALSE_70 :	mov h.spill1.MainControlT_tmp_57_187 h.ipv4.flags_fragment
	shr h.spill1.MainControlT_tmp_57_187 0xE
	mov h.spill1.MainControlT_tmp_58_188 h.spill1.MainControlT_tmp_57_187
	and h.spill1.MainControlT_tmp_58_188 0x3
	mov h.spill1.MainControlT_tmp_59_189 h.spill1.MainControlT_tmp_58_188
	and h.spill1.MainControlT_tmp_59_189 0x3
	mov h.spill1.MainControlT_tmp_61_190 h.spill1.MainControlT_tmp_59_189
	and h.spill1.MainControlT_tmp_61_190 0x1
	mov h.spill1.MainControlT_tmp_62_191 h.spill1.MainControlT_tmp_61_190
	and h.spill1.MainControlT_tmp_62_191 0x1
	jmpneq LABEL_FALSE_71 h.spill1.MainControlT_tmp_62_191 0x1
	mov m.local_metadata__reason64 0x1B
	mov m.local_metadata__needs_softwire69 0x1
	jmp LABEL_END_60
	LABEL_FALSE_71 :	jmpneq LABEL_FALSE_72 m.local_metadata__parsed_has_ipv64 0x0
	mov m.local_metadata__reason64 0x9
	mov m.local_metadata__needs_softwire69 0x1
	jmp LABEL_END_60
	LABEL_FALSE_72 :	mov m.local_metadata__reason64 0x8
	mov m.local_metadata__needs_softwire69 0x1
	jmp LABEL_END_60
	LABEL_TRUE_68 :	mov m.local_metadata__reason64 0x1A
	mov m.local_metadata__needs_softwire69 0x1
	jmp LABEL_END_60
	LABEL_TRUE_64 :	mov m.local_metadata__reason64 0x11
	mov m.local_metadata__needs_softwire69 0x1
	jmp LABEL_END_60
	LABEL_TRUE_63 :	mov m.local_metadata__reason64 0x16
	jmp LABEL_END_60
	LABEL_FALSE_57 :	jmpnv LABEL_FALSE_73 h.ipv6
	mov h.spill1.MainControlT_tmp_162_264 m.local_metadata__parsed_ipv6_payload13
	shr h.spill1.MainControlT_tmp_162_264 0x18
	mov h.spill1.MainControlT_tmp_163_265 h.spill1.MainControlT_tmp_162_264
	and h.spill1.MainControlT_tmp_163_265 0xFF
	mov h.spill1.MainControlT_tmp_164_266 h.spill1.MainControlT_tmp_163_265
	and h.spill1.MainControlT_tmp_164_266 0xFF
	mov h.spill1.MainControlT_tmp_166_267 m.local_metadata__parsed_ipv6_payload13
	shr h.spill1.MainControlT_tmp_166_267 0x18
	mov h.spill1.MainControlT_tmp_167_268 h.spill1.MainControlT_tmp_166_267
	and h.spill1.MainControlT_tmp_167_268 0xFF
	mov h.spill1.MainControlT_tmp_168_269 h.spill1.MainControlT_tmp_167_268
	and h.spill1.MainControlT_tmp_168_269 0xFF
	jmpneq LABEL_FALSE_74 h.ipv6.next_header 0x3A
	jmpneq LABEL_FALSE_74 h.ipv6.hop_limit 0xFF
	jmpeq LABEL_TRUE_74 h.spill1.MainControlT_tmp_164_266 0x87
	jmpeq LABEL_TRUE_74 h.spill1.MainControlT_tmp_168_269 0x88
	LABEL_FALSE_74 :	mov h.spill1.MainControlT_tmp_158_261 m.local_metadata__parsed_ipv6_payload13
	shr h.spill1.MainControlT_tmp_158_261 0x18
	mov h.spill1.MainControlT_tmp_159_262 h.spill1.MainControlT_tmp_158_261
	and h.spill1.MainControlT_tmp_159_262 0xFF
	mov h.spill1.MainControlT_tmp_160_263 h.spill1.MainControlT_tmp_159_262
	and h.spill1.MainControlT_tmp_160_263 0xFF
	jmpneq LABEL_FALSE_75 h.ipv6.next_header 0x3A
	jmpneq LABEL_FALSE_75 h.spill1.MainControlT_tmp_160_263 0x80
	mov m.local_metadata__reason64 0x11
	jmp LABEL_END_60
	LABEL_FALSE_75 :	mov h.spill1.MainControlT_tmp_154_258 m.local_metadata__parsed_ipv6_payload13
	shr h.spill1.MainControlT_tmp_154_258 0x1F
	mov h.spill1.MainControlT_tmp_155_259 h.spill1.MainControlT_tmp_154_258
	and h.spill1.MainControlT_tmp_155_259 0x1
	mov h.spill1.MainControlT_tmp_156_260 h.spill1.MainControlT_tmp_155_259
	and h.spill1.MainControlT_tmp_156_260 0x1
	jmpneq LABEL_FALSE_76 h.ipv6.next_header 0x3A
	jmpneq LABEL_FALSE_76 m.local_metadata__settings_allow_icmp21 0x1
	jmpneq LABEL_FALSE_76 h.spill1.MainControlT_tmp_156_260 0x0
	mov m.local_metadata__reason64 0x17
	jmp LABEL_END_60
	LABEL_FALSE_76 :	mov h.spill1.MainControlT_tmp_146_252 m.local_metadata__parsed_ipv6_payload13
	shr h.spill1.MainControlT_tmp_146_252 0x18
	mov h.spill1.MainControlT_tmp_147_253 h.spill1.MainControlT_tmp_146_252
	and h.spill1.MainControlT_tmp_147_253 0xFF
	mov h.spill1.MainControlT_tmp_148_254 h.spill1.MainControlT_tmp_147_253
	and h.spill1.MainControlT_tmp_148_254 0xFF
	mov h.spill1.MainControlT_tmp_150_255 m.local_metadata__parsed_ipv6_payload13
	shr h.spill1.MainControlT_tmp_150_255 0x18
	mov h.spill1.MainControlT_tmp_151_256 h.spill1.MainControlT_tmp_150_255
	and h.spill1.MainControlT_tmp_151_256 0xFF
	mov h.spill1.MainControlT_tmp_152_257 h.spill1.MainControlT_tmp_151_256
	and h.spill1.MainControlT_tmp_152_257 0xFF
	jmpneq LABEL_FALSE_77HALF h.ipv6.next_header 0x3A
	jmpeq LABEL_TRUE_77 h.spill1.MainControlT_tmp_148_254 0x87
	jmpeq LABEL_TRUE_77 h.spill1.MainControlT_tmp_152_257 0x88
	LABEL_FALSE_77HALF :	jmpneq LABEL_FALSE_77 h.ipv6.next_header 0x3A
	jmpneq LABEL_FALSE_77 m.local_metadata__settings_allow_icmp21 0x1
	LABEL_TRUE_77 :	mov m.local_metadata__reason64 0x29
	jmp LABEL_END_60
	LABEL_FALSE_77 :	jmpneq LABEL_FALSE_78 h.ipv6.next_header 0x3A
	mov m.local_metadata__reason64 0x27
	jmp LABEL_END_60
	LABEL_FALSE_78 :	jmpneq LABEL_FALSE_79 m.local_metadata__parsed_step1 0x0
	jmpeq LABEL_TRUE_79 h.ipv6.next_header 0x0
	jmpeq LABEL_TRUE_79 h.ipv6.next_header 0x2B
	jmpeq LABEL_TRUE_79 h.ipv6.next_header 0x3C
	LABEL_FALSE_79 :	mov m.local_metadata__reason64 0x28
	jmp LABEL_END_60
	LABEL_TRUE_79 :	mov m.local_metadata__reason64 0x13
	jmp LABEL_END_60
	LABEL_TRUE_74 :	mov m.local_metadata__reason64 0x10
	jmp LABEL_END_60
	LABEL_FALSE_73 :	mov m.local_metadata__reason64 0x10
	LABEL_END_60 :	jmpneq LABEL_FALSE_80 m.local_metadata__denied68 0x1
	mov m.local_metadata__reason64 0x24
	jmp LABEL_END_84
	LABEL_FALSE_80 :	jmpneq LABEL_END_84 m.local_metadata__needs_softwire69 0x1
	jmpeq LABEL_TRUE_82 m.local_metadata__lookup_br55 0x0
	jmpneq LABEL_TRUE_82 m.local_metadata__lookup_foreign_port53 0x0
	jmpneq LABEL_END_84 m.local_metadata__parsed_has_ipv64 0x1
	jmpeq LABEL_FALSE_84 m.local_metadata__lookup_br55 m.local_metadata__lookup_arrived_br56
	mov m.local_metadata__reason64 0x19
	jmp LABEL_END_84
	LABEL_FALSE_84 :	lookahead h.view_whole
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
	jmpeq LABEL_END_84 h.src_128.upper_half 0x0
	mov m.local_metadata__reason64 0x19
	jmp LABEL_END_84
	jmp LABEL_END_84
	LABEL_TRUE_82 :	jmpneq LABEL_FALSE_86 m.local_metadata__parsed_has_ipv64 0x1
	mov m.local_metadata__reason64 0x19
	jmp LABEL_END_84
	LABEL_FALSE_86 :	jmpneq LABEL_FALSE_87 h.ipv4.protocol 0x1
	mov m.local_metadata__reason64 0x20
	jmp LABEL_END_84
	LABEL_FALSE_87 :	mov m.local_metadata__reason64 0x18
	LABEL_END_84 :	jmpeq LABEL_TRUE_88 m.local_metadata__reason64 0x1
	jmpeq LABEL_TRUE_88 m.local_metadata__reason64 0x9
	jmpeq LABEL_TRUE_88 m.local_metadata__reason64 0x1C
	jmpeq LABEL_TRUE_89 m.local_metadata__reason64 0x2
	jmpeq LABEL_TRUE_89 m.local_metadata__reason64 0x8
	jmpeq LABEL_TRUE_89 m.local_metadata__reason64 0x3
	jmp LABEL_END_92
	LABEL_TRUE_89 :	jmpneq LABEL_END_94 m.local_metadata__settings_propagate_ecn26 0x1
	mov h.spill1.MainControlT_tmp_180_277 h.ipv6.version_traffic_class_flow_la0
	shr h.spill1.MainControlT_tmp_180_277 0x14
	mov h.spill1.MainControlT_tmp_181_278 h.spill1.MainControlT_tmp_180_277
	and h.spill1.MainControlT_tmp_181_278 0xFF
	mov h.spill1.MainControlT_tmp_182_279 h.spill1.MainControlT_tmp_181_278
	and h.spill1.MainControlT_tmp_182_279 0xFF
	mov h.spill1.MainControlT_tmp_184_280 h.spill1.MainControlT_tmp_182_279
	and h.spill1.MainControlT_tmp_184_280 0x3
	mov h.spill1.MainControlT_tmp_185_281 h.spill1.MainControlT_tmp_184_280
	and h.spill1.MainControlT_tmp_185_281 0x3
	jmpneq LABEL_FALSE_91 h.spill1.MainControlT_tmp_185_281 0x3
	mov h.spill3.MainControlT_tmp_399_414 h.ipv4.tos
	and h.spill3.MainControlT_tmp_399_414 0xFC
	mov h.ipv4.tos h.spill3.MainControlT_tmp_399_414
	or h.ipv4.tos 0x3
	mov m.local_metadata__rewritten70 0x1
	jmp LABEL_END_94
	LABEL_FALSE_91 :	mov h.spill1.MainControlT_tmp_170_270 h.ipv6.version_traffic_class_flow_la0
	shr h.spill1.MainControlT_tmp_170_270 0x14
	mov h.spill1.MainControlT_tmp_171_271 h.spill1.MainControlT_tmp_170_270
	and h.spill1.MainControlT_tmp_171_271 0xFF
	mov h.spill1.MainControlT_tmp_172_272 h.spill1.MainControlT_tmp_171_271
	and h.spill1.MainControlT_tmp_172_272 0xFF
	mov h.spill1.MainControlT_tmp_174_273 h.spill1.MainControlT_tmp_172_272
	and h.spill1.MainControlT_tmp_174_273 0x3
	mov h.spill1.MainControlT_tmp_175_274 h.spill1.MainControlT_tmp_174_273
	and h.spill1.MainControlT_tmp_175_274 0x3
	mov h.spill1.MainControlT_tmp_177_275 h.ipv4.tos
	and h.spill1.MainControlT_tmp_177_275 0x3
	mov h.spill1.MainControlT_tmp_178_276 h.spill1.MainControlT_tmp_177_275
	and h.spill1.MainControlT_tmp_178_276 0x3
	jmpneq LABEL_END_94 h.spill1.MainControlT_tmp_175_274 0x1
	jmpneq LABEL_END_94 h.spill1.MainControlT_tmp_178_276 0x2
	mov h.spill3.MainControlT_tmp_400_415 h.ipv4.tos
	and h.spill3.MainControlT_tmp_400_415 0xFC
	mov h.ipv4.tos h.spill3.MainControlT_tmp_400_415
	or h.ipv4.tos 0x1
	mov m.local_metadata__rewritten70 0x1
	LABEL_END_94 :	jmpneq LABEL_END_97 m.local_metadata__settings_decrement_ttl23 0x1
	jmpeq LABEL_END_97 m.local_metadata__reason64 0x3
	add h.ipv4.ttl 0xFF
	mov m.local_metadata__rewritten70 0x1
	LABEL_END_97 :	mov h.ether_type.value 0x800
	invalidate h.ipv6
	invalidate h.encap_limit
	jmpeq LABEL_END_92 m.local_metadata__facts_over_mss45 0x0
	mov h.tcp_option.value m.local_metadata__settings_max_mss32
	mov m.local_metadata__clamped71 0x1
	jmp LABEL_END_92
	LABEL_TRUE_88 :	mov h.ether_type.value 0x86DD
	validate h.ipv6
	mov h.spill3.MainControlT_tmp_377_398 h.ipv6.version_traffic_class_flow_la0
	and h.spill3.MainControlT_tmp_377_398 0xFFFFFFF
	mov h.spill3.MainControlT_tmp_378_399 m.local_metadata__facts_ipv6_start46
	shr h.spill3.MainControlT_tmp_378_399 0x1C
	mov h.spill3.MainControlT_tmp_379_400 h.spill3.MainControlT_tmp_378_399
	and h.spill3.MainControlT_tmp_379_400 0xF
	mov h.spill3.MainControlT_tmp_380_401 h.spill3.MainControlT_tmp_379_400
	and h.spill3.MainControlT_tmp_380_401 0xF
	mov h.spill3.MainControlT_tmp_383_402 h.spill3.MainControlT_tmp_380_401
	shl h.spill3.MainControlT_tmp_383_402 0x1C
	mov h.spill3.MainControlT_tmp_384_403 h.spill3.MainControlT_tmp_383_402
	and h.spill3.MainControlT_tmp_384_403 0xF0000000
	mov h.ipv6.version_traffic_class_flow_la0 h.spill3.MainControlT_tmp_377_398
	or h.ipv6.version_traffic_class_flow_la0 h.spill3.MainControlT_tmp_384_403
	mov h.spill3.MainControlT_tmp_385_404 h.ipv6.version_traffic_class_flow_la0
	and h.spill3.MainControlT_tmp_385_404 0xF00FFFFF
	mov h.spill3.MainControlT_tmp_386_405 m.local_metadata__facts_ipv6_start46
	shr h.spill3.MainControlT_tmp_386_405 0x14
	mov h.spill3.MainControlT_tmp_387_406 h.spill3.MainControlT_tmp_386_405
	and h.spill3.MainControlT_tmp_387_406 0xFF
	mov h.spill3.MainControlT_tmp_388_407 h.spill3.MainControlT_tmp_387_406
	and h.spill3.MainControlT_tmp_388_407 0xFF
	mov h.spill3.MainControlT_tmp_391_408 h.spill3.MainControlT_tmp_388_407
	shl h.spill3.MainControlT_tmp_391_408 0x14
	mov h.spill3.MainControlT_tmp_392_409 h.spill3.MainControlT_tmp_391_408
	and h.spill3.MainControlT_tmp_392_409 0xFF00000
	mov h.ipv6.version_traffic_class_flow_la0 h.spill3.MainControlT_tmp_385_404
	or h.ipv6.version_traffic_class_flow_la0 h.spill3.MainControlT_tmp_392_409
	mov h.spill3.MainControlT_tmp_393_410 h.ipv6.version_traffic_class_flow_la0
	and h.spill3.MainControlT_tmp_393_410 0xFFF00000
	mov h.spill3.MainControlT_tmp_394_411 m.local_metadata__facts_ipv6_start46
	and h.spill3.MainControlT_tmp_394_411 0xFFFFF
	mov h.spill3.MainControlT_tmp_395_412 h.spill3.MainControlT_tmp_394_411
	and h.spill3.MainControlT_tmp_395_412 0xFFFFF
	mov h.spill3.MainControlT_tmp_398_413 h.spill3.MainControlT_tmp_395_412
	and h.spill3.MainControlT_tmp_398_413 0xFFFFF
	mov h.ipv6.version_traffic_class_flow_la0 h.spill3.MainControlT_tmp_393_410
	or h.ipv6.version_traffic_class_flow_la0 h.spill3.MainControlT_tmp_398_413
	mov h.ipv6.payload_length h.ipv4.total_length
	mov h.ipv6.next_header 0x4
	mov h.ipv6.hop_limit 0xFF
	mov h.ipv6.dst m.local_metadata__lookup_b454
	add h.ipv4.ttl 0xFF
	mov m.local_metadata__rewritten70 0x1
	mov h.key7.field0 m.local_metadata__lookup_br55
	table _br_addresses_0
	jmpeq LABEL_END_92 m.local_metadata__facts_over_mss45 0x0
	mov h.tcp_option.value m.local_metadata__settings_max_mss32
	mov m.local_metadata__clamped71 0x1
	LABEL_END_92 :	mov h.key8.field0 m.local_metadata__reason64
	table _dispatch_0
	jmpnv LABEL_END_100 h.punt
	mov h.spill3.MainControlT_tmp_402_416 m.local_metadata__punt_class67
	shl h.spill3.MainControlT_tmp_402_416 0x1
	and h.spill3.MainControlT_tmp_402_416 0x1F
	mov h.spill3.MainControlT_tmp_404_417 m.local_metadata__parsed_has_ipv64
	and h.spill3.MainControlT_tmp_404_417 0x1
	mov h.spill3.MainControlT_tmp_405_418 h.spill3.MainControlT_tmp_402_416
	or h.spill3.MainControlT_tmp_405_418 h.spill3.MainControlT_tmp_404_417
	mov h.spill3.MainControlT_tmp_407_419 h.spill3.MainControlT_tmp_405_418
	shl h.spill3.MainControlT_tmp_407_419 0x1
	and h.spill3.MainControlT_tmp_407_419 0x3F
	mov h.spill3.MainControlT_tmp_409_420 m.local_metadata__destination_found57
	and h.spill3.MainControlT_tmp_409_420 0x1
	mov h.spill3.MainControlT_tmp_410_421 h.spill3.MainControlT_tmp_407_419
	or h.spill3.MainControlT_tmp_410_421 h.spill3.MainControlT_tmp_409_420
	mov h.spill3.MainControlT_tmp_412_422 h.spill3.MainControlT_tmp_410_421
	shl h.spill3.MainControlT_tmp_412_422 0x1
	and h.spill3.MainControlT_tmp_412_422 0x7F
	mov h.spill3.MainControlT_tmp_414_423 m.local_metadata__facts_to_us39
	and h.spill3.MainControlT_tmp_414_423 0x1
	mov m.MainControlT_tmp_415 h.spill3.MainControlT_tmp_412_422
	or m.MainControlT_tmp_415 h.spill3.MainControlT_tmp_414_423
	mov h.metered.length 0x1
	meter _punt_meter_0 m.MainControlT_tmp_415 h.metered.length 0x0 m.MainControlT_LwaftrIngress_Dispatch_MeterPunt_colour
	jmpneq LABEL_END_100 m.MainControlT_LwaftrIngress_Dispatch_MeterPunt_colour 0x2
	mov m.local_metadata__outcome65 0x2
	LABEL_END_100 :	mov h.spill3.MainControlT_tmp_417_425 m.local_metadata__outcome65
	shl h.spill3.MainControlT_tmp_417_425 0x3
	and h.spill3.MainControlT_tmp_417_425 0x1F
	mov h.spill3.MainControlT_tmp_419_426 m.local_metadata__origin63
	and h.spill3.MainControlT_tmp_419_426 0x7
	mov h.spill3.MainControlT_tmp_420_427 h.spill3.MainControlT_tmp_417_425
	or h.spill3.MainControlT_tmp_420_427 h.spill3.MainControlT_tmp_419_426
	mov h.spill3.MainControlT_tmp_422_428 h.spill3.MainControlT_tmp_420_427
	shl h.spill3.MainControlT_tmp_422_428 0x6
	and h.spill3.MainControlT_tmp_422_428 0x7FF
	mov h.spill3.MainControlT_tmp_424_429 m.local_metadata__reason64
	and h.spill3.MainControlT_tmp_424_429 0x3F
	mov h.spill3.MainControlT_tmp_425_430 h.spill3.MainControlT_tmp_422_428
	or h.spill3.MainControlT_tmp_425_430 h.spill3.MainControlT_tmp_424_429
	mov h.spill4.MainControlT_tmp_539_497 h.spill3.MainControlT_tmp_425_430
	regadd _verdicts_0_packets h.spill4.MainControlT_tmp_539_497 1
	regadd _verdicts_0_bytes h.spill4.MainControlT_tmp_539_497 m.local_metadata__target_frame_length18
	jmpneq LABEL_END_102 m.local_metadata__rewritten70 0x1
	mov h.spill4.tmpxor_531 0xFFFF
	xor h.spill4.tmpxor_531 h.ipv4.checksum
	mov h.spill4.tmpxor_0_532 0xFFFF
	xor h.spill4.tmpxor_0_532 h.spill4.MainControlT_old_ttl_and_tos_500
	mov h.spill3.MainControlT_tmp_430_431 h.spill4.tmpxor_531
	add h.spill3.MainControlT_tmp_430_431 h.spill4.tmpxor_0_532
	mov h.spill3.MainControlT_tmp_432_432 h.ipv4.ttl
	shl h.spill3.MainControlT_tmp_432_432 0x8
	mov h.spill3.MainControlT_tmp_434_433 h.ipv4.tos
	and h.spill3.MainControlT_tmp_434_433 0xFF
	mov h.spill3.MainControlT_tmp_435_434 h.spill3.MainControlT_tmp_432_432
	or h.spill3.MainControlT_tmp_435_434 h.spill3.MainControlT_tmp_434_433
	mov h.spill4.MainControlT_sum_511 h.spill3.MainControlT_tmp_430_431
	add h.spill4.MainControlT_sum_511 h.spill3.MainControlT_tmp_435_434
	mov h.spill4.tmpxor_1_533 0xFFFF
	xor h.spill4.tmpxor_1_533 h.ipv4.checksum
	mov h.spill4.tmpxor_2_534 0xFFFF
	xor h.spill4.tmpxor_2_534 h.spill4.MainControlT_old_ttl_and_tos_500
	mov h.spill2.MainControlT_tmp_191_282 h.spill4.tmpxor_1_533
	add h.spill2.MainControlT_tmp_191_282 h.spill4.tmpxor_2_534
	mov h.spill2.MainControlT_tmp_193_283 h.ipv4.ttl
	shl h.spill2.MainControlT_tmp_193_283 0x8
	mov h.spill2.MainControlT_tmp_195_284 h.ipv4.tos
	and h.spill2.MainControlT_tmp_195_284 0xFF
	mov h.spill2.MainControlT_tmp_196_285 h.spill2.MainControlT_tmp_193_283
	or h.spill2.MainControlT_tmp_196_285 h.spill2.MainControlT_tmp_195_284
	mov h.spill2.MainControlT_tmp_198_286 h.spill2.MainControlT_tmp_191_282
	add h.spill2.MainControlT_tmp_198_286 h.spill2.MainControlT_tmp_196_285
	jmpgt LABEL_TRUE_99 h.spill2.MainControlT_tmp_198_286 0xFFFF
	jmp LABEL_END_103
	LABEL_TRUE_99 :	mov h.spill4.tmpxor_3_535 0xFFFF
	xor h.spill4.tmpxor_3_535 h.ipv4.checksum
	mov h.spill4.tmpxor_4_536 0xFFFF
	xor h.spill4.tmpxor_4_536 h.spill4.MainControlT_old_ttl_and_tos_500
	mov h.spill3.MainControlT_tmp_441_435 h.spill4.tmpxor_3_535
	add h.spill3.MainControlT_tmp_441_435 h.spill4.tmpxor_4_536
	mov h.spill3.MainControlT_tmp_443_436 h.ipv4.ttl
	shl h.spill3.MainControlT_tmp_443_436 0x8
	mov h.spill3.MainControlT_tmp_445_437 h.ipv4.tos
	and h.spill3.MainControlT_tmp_445_437 0xFF
	mov h.spill3.MainControlT_tmp_446_438 h.spill3.MainControlT_tmp_443_436
	or h.spill3.MainControlT_tmp_446_438 h.spill3.MainControlT_tmp_445_437
	mov h.spill3.MainControlT_tmp_448_439 h.spill3.MainControlT_tmp_441_435
	add h.spill3.MainControlT_tmp_448_439 h.spill3.MainControlT_tmp_446_438
	mov h.spill4.MainControlT_sum_511 h.spill3.MainControlT_tmp_448_439
	add h.spill4.MainControlT_sum_511 0xFFFF0001
	LABEL_END_103 :	jmpgt LABEL_TRUE_100 h.spill4.MainControlT_sum_511 0xFFFF
	jmp LABEL_END_104
	LABEL_TRUE_100 :	mov h.spill3.MainControlT_tmp_449_440 h.spill4.MainControlT_sum_511
	and h.spill3.MainControlT_tmp_449_440 0xFFFF
	mov h.spill3.MainControlT_tmp_450_441 h.spill4.MainControlT_sum_511
	shr h.spill3.MainControlT_tmp_450_441 0x10
	mov h.spill4.MainControlT_sum_511 h.spill3.MainControlT_tmp_449_440
	add h.spill4.MainControlT_sum_511 h.spill3.MainControlT_tmp_450_441
	LABEL_END_104 :	mov h.spill3.MainControlT_tmp_451_442 h.spill4.MainControlT_sum_511
	and h.spill3.MainControlT_tmp_451_442 0xFFFF
	mov h.spill3.MainControlT_tmp_452_443 h.spill3.MainControlT_tmp_451_442
	and h.spill3.MainControlT_tmp_452_443 0xFFFF
	mov h.spill4.tmpxor_5_537 0xFFFF
	xor h.spill4.tmpxor_5_537 h.spill3.MainControlT_tmp_452_443
	mov h.ipv4.checksum h.spill4.tmpxor_5_537
	LABEL_END_102 :	jmpneq LABEL_END_105 m.local_metadata__clamped71 0x1
	mov h.spill4.tmpxor_6_538 0xFFFF
	xor h.spill4.tmpxor_6_538 h.tcp.checksum
	mov h.spill4.tmpxor_7_539 0xFFFF
	xor h.spill4.tmpxor_7_539 h.spill4.MainControlT_old_mss_501
	mov h.spill3.MainControlT_tmp_458_444 h.spill4.tmpxor_6_538
	add h.spill3.MainControlT_tmp_458_444 h.spill4.tmpxor_7_539
	mov h.spill4.MainControlT_sum_0_512 h.spill3.MainControlT_tmp_458_444
	add h.spill4.MainControlT_sum_0_512 h.tcp_option.value
	mov h.spill4.tmpxor_8_540 0xFFFF
	xor h.spill4.tmpxor_8_540 h.tcp.checksum
	mov h.spill4.tmpxor_9_541 0xFFFF
	xor h.spill4.tmpxor_9_541 h.spill4.MainControlT_old_mss_501
	mov h.spill2.MainControlT_tmp_203_287 h.spill4.tmpxor_8_540
	add h.spill2.MainControlT_tmp_203_287 h.spill4.tmpxor_9_541
	mov h.spill2.MainControlT_tmp_205_288 h.spill2.MainControlT_tmp_203_287
	add h.spill2.MainControlT_tmp_205_288 h.tcp_option.value
	jmpgt LABEL_TRUE_102 h.spill2.MainControlT_tmp_205_288 0xFFFF
	jmp LABEL_END_106
	LABEL_TRUE_102 :	mov h.spill4.tmpxor_10_542 0xFFFF
	xor h.spill4.tmpxor_10_542 h.tcp.checksum
	mov h.spill4.tmpxor_11_543 0xFFFF
	xor h.spill4.tmpxor_11_543 h.spill4.MainControlT_old_mss_501
	mov h.spill4.MainControlT_tmp_464_445 h.spill4.tmpxor_10_542
	add h.spill4.MainControlT_tmp_464_445 h.spill4.tmpxor_11_543
	mov h.spill4.MainControlT_tmp_466_446 h.spill4.MainControlT_tmp_464_445
	add h.spill4.MainControlT_tmp_466_446 h.tcp_option.value
	mov h.spill4.MainControlT_sum_0_512 h.spill4.MainControlT_tmp_466_446
	add h.spill4.MainControlT_sum_0_512 0xFFFF0001
	LABEL_END_106 :	jmpgt LABEL_TRUE_103 h.spill4.MainControlT_sum_0_512 0xFFFF
	jmp LABEL_END_107
	LABEL_TRUE_103 :	mov h.spill4.MainControlT_tmp_467_447 h.spill4.MainControlT_sum_0_512
	and h.spill4.MainControlT_tmp_467_447 0xFFFF
	mov h.spill4.MainControlT_tmp_468_448 h.spill4.MainControlT_sum_0_512
	shr h.spill4.MainControlT_tmp_468_448 0x10
	mov h.spill4.MainControlT_sum_0_512 h.spill4.MainControlT_tmp_467_447
	add h.spill4.MainControlT_sum_0_512 h.spill4.MainControlT_tmp_468_448
	LABEL_END_107 :	mov h.spill4.MainControlT_tmp_469_449 h.spill4.MainControlT_sum_0_512
	and h.spill4.MainControlT_tmp_469_449 0xFFFF
	mov h.spill4.MainControlT_tmp_470_450 h.spill4.MainControlT_tmp_469_449
	and h.spill4.MainControlT_tmp_470_450 0xFFFF
	mov h.spill4.tmpxor_12_544 0xFFFF
	xor h.spill4.tmpxor_12_544 h.spill4.MainControlT_tmp_470_450
	mov h.tcp.checksum h.spill4.tmpxor_12_544
	LABEL_END_105 :	jmpneq LABEL_END_108 m.local_metadata__outcome65 0x0
	jmpeq LABEL_TRUE_105 m.local_metadata__reason64 0x1
	jmpeq LABEL_TRUE_105 m.local_metadata__reason64 0x9
	jmpeq LABEL_TRUE_105 m.local_metadata__reason64 0x1C
	jmp LABEL_END_109
	LABEL_TRUE_105 :	mov h.spill4.MainControlT_tmp_472_451 h.ipv4.version_ihl
	shr h.spill4.MainControlT_tmp_472_451 0x4
	mov h.spill4.MainControlT_tmp_473_452 h.spill4.MainControlT_tmp_472_451
	and h.spill4.MainControlT_tmp_473_452 0xF
	mov h.spill4.MainControlT_tmp_474_453 h.spill4.MainControlT_tmp_473_452
	and h.spill4.MainControlT_tmp_474_453 0xF
	mov h.spill4.MainControlT_tmp_477_454 h.spill4.MainControlT_tmp_474_453
	shl h.spill4.MainControlT_tmp_477_454 0x4
	mov h.spill4.MainControlT_tmp_478_455 h.ipv4.version_ihl
	and h.spill4.MainControlT_tmp_478_455 0xF
	mov h.spill4.MainControlT_tmp_479_456 h.spill4.MainControlT_tmp_478_455
	and h.spill4.MainControlT_tmp_479_456 0xF
	mov h.spill4.MainControlT_tmp_482_457 h.spill4.MainControlT_tmp_479_456
	and h.spill4.MainControlT_tmp_482_457 0xF
	mov h.spill4.MainControlT_tmp_483_458 h.spill4.MainControlT_tmp_477_454
	or h.spill4.MainControlT_tmp_483_458 h.spill4.MainControlT_tmp_482_457
	mov h.spill4.MainControlT_tmp_485_459 h.spill4.MainControlT_tmp_483_458
	shl h.spill4.MainControlT_tmp_485_459 0x8
	mov h.spill4.MainControlT_tmp_487_460 h.ipv4.tos
	and h.spill4.MainControlT_tmp_487_460 0xFF
	mov h.spill4.MainControlT_tmp_488_461 h.spill4.MainControlT_tmp_485_459
	or h.spill4.MainControlT_tmp_488_461 h.spill4.MainControlT_tmp_487_460
	mov h.spill4.MainControlT_tmp_490_462 h.spill4.MainControlT_tmp_488_461
	shl h.spill4.MainControlT_tmp_490_462 0x10
	mov h.spill4.MainControlT_tmp_492_463 h.ipv4.total_length
	and h.spill4.MainControlT_tmp_492_463 0xFFFF
	mov m.local_metadata__parsed_ipv6_payload13 h.spill4.MainControlT_tmp_490_462
	or m.local_metadata__parsed_ipv6_payload13 h.spill4.MainControlT_tmp_492_463
	LABEL_END_109 :	mov m.local_metadata__target_frame_length18 h.spill4.MainControlT_length_499
	mov h.spill2.MainControlT_tmp_210_292 m.local_metadata__reason64
	shr h.spill2.MainControlT_tmp_210_292 0x4
	and h.spill2.MainControlT_tmp_210_292 0x3F
	mov h.spill2.MainControlT_tmp_211_293 h.spill2.MainControlT_tmp_210_292
	and h.spill2.MainControlT_tmp_211_293 0x3
	mov h.spill2.MainControlT_tmp_212_294 h.spill2.MainControlT_tmp_211_293
	and h.spill2.MainControlT_tmp_212_294 0x3
	jmpneq LABEL_END_108 h.spill2.MainControlT_tmp_212_294 0x0
	jmpeq LABEL_END_108 m.local_metadata__reason64 0x3
	mov h.spill0.Main__departure_ipv6_isValid_128 1
	jmpv LABEL_END_111 h.ipv6
	mov h.spill0.Main__departure_ipv6_isValid_128 0
	LABEL_END_111 :	mov h.key11.field0 h.spill0.Main__departure_ipv6_isValid_128
	table _departure
	jmpeq LABEL_END_112 m.local_metadata__parsed_step1 0x5
	jmpnv LABEL_FALSE_108 h.ipv6
	mov h.spill4.MainControlT_tmp_493_464 h.ipv6.version_traffic_class_flow_la0
	shr h.spill4.MainControlT_tmp_493_464 0x14
	mov h.spill4.MainControlT_tmp_494_465 h.spill4.MainControlT_tmp_493_464
	and h.spill4.MainControlT_tmp_494_465 0xFF
	mov h.spill4.MainControlT_tmp_495_466 h.spill4.MainControlT_tmp_494_465
	and h.spill4.MainControlT_tmp_495_466 0xFF
	mov h.spill4.MainControlT_key_7_521 h.spill4.MainControlT_tmp_495_466
	mov h.spill4.MainControlT_tmp_496_467 h.ipv6.version_traffic_class_flow_la0
	and h.spill4.MainControlT_tmp_496_467 0xFFFFF
	mov h.spill4.MainControlT_tmp_497_468 h.spill4.MainControlT_tmp_496_467
	and h.spill4.MainControlT_tmp_497_468 0xFFFFF
	mov h.spill4.MainControlT_key_8_522 h.spill4.MainControlT_tmp_497_468
	mov h.spill0.Main__ipv6_egress_acl_0_ethernet_dst_120 h.ethernet.dst
	mov h.spill0.Main__ipv6_egress_acl_0_ethernet_src_121 h.ethernet.src
	mov h.spill0.n__ipv6_egress_acl_0_ipv6_payload_length_122 h.ipv6.payload_length
	mov h.spill0.Main__ipv6_egress_acl_0_ipv6_next_header_123 h.ipv6.next_header
	mov h.spill0.Main__ipv6_egress_acl_0_ipv6_hop_limit_124 h.ipv6.hop_limit
	mov h.spill0.Main__ipv6_egress_acl_0_ipv6_src_125 h.ipv6.src
	mov h.spill0.Main__ipv6_egress_acl_0_ipv6_dst_126 h.ipv6.dst
	mov h.spill0.__ipv6_egress_acl_0_tcp_offset_and_flags_127 h.tcp.offset_and_flags
	mov h.key10.field0 m.local_metadata__settings_filter_bank19
	mov h.key10.field1 h.spill0.Main__ipv6_egress_acl_0_ethernet_dst_120
	mov h.key10.field2 h.spill0.Main__ipv6_egress_acl_0_ethernet_src_121
	mov h.key10.field3 h.spill4.MainControlT_key_7_521
	mov h.key10.field4 h.spill4.MainControlT_key_8_522
	mov h.key10.field5 h.spill0.n__ipv6_egress_acl_0_ipv6_payload_length_122
	mov h.key10.field6 h.spill0.Main__ipv6_egress_acl_0_ipv6_next_header_123
	mov h.key10.field7 h.spill0.Main__ipv6_egress_acl_0_ipv6_hop_limit_124
	mov h.key10.field8 h.spill0.Main__ipv6_egress_acl_0_ipv6_src_125
	mov h.key10.field9 h.spill0.Main__ipv6_egress_acl_0_ipv6_dst_126
	mov h.key10.field10 m.local_metadata__parsed_ipv6_payload13
	mov h.key10.field11 h.spill0.__ipv6_egress_acl_0_tcp_offset_and_flags_127
	mov h.key10.field12 h.spill4.MainControlT_length_499
	table _ipv6_egress_acl_0
	jmp LABEL_END_112
	LABEL_FALSE_108 :	mov h.spill4.MainControlT_tmp_498_469 h.ipv4.version_ihl
	and h.spill4.MainControlT_tmp_498_469 0xF
	mov h.spill4.MainControlT_tmp_499_470 h.spill4.MainControlT_tmp_498_469
	and h.spill4.MainControlT_tmp_499_470 0xF
	mov h.spill4.MainControlT_key_4_518 h.spill4.MainControlT_tmp_499_470
	mov h.spill4.MainControlT_tmp_500_471 h.ipv4.flags_fragment
	shr h.spill4.MainControlT_tmp_500_471 0xE
	mov h.spill4.MainControlT_tmp_501_472 h.spill4.MainControlT_tmp_500_471
	and h.spill4.MainControlT_tmp_501_472 0x3
	mov h.spill4.MainControlT_tmp_502_473 h.spill4.MainControlT_tmp_501_472
	and h.spill4.MainControlT_tmp_502_473 0x3
	mov h.spill4.MainControlT_key_5_519 h.spill4.MainControlT_tmp_502_473
	mov h.spill4.MainControlT_tmp_503_474 h.ipv4.flags_fragment
	and h.spill4.MainControlT_tmp_503_474 0x3FFF
	mov h.spill4.MainControlT_tmp_504_475 h.spill4.MainControlT_tmp_503_474
	and h.spill4.MainControlT_tmp_504_475 0x3FFF
	mov h.spill4.MainControlT_key_6_520 h.spill4.MainControlT_tmp_504_475
	mov h.spill0.Main__ipv4_egress_acl_0_ethernet_dst_105 h.ethernet.dst
	mov h.spill0.Main__ipv4_egress_acl_0_ethernet_src_106 h.ethernet.src
	mov h.spill0.Main__ipv4_egress_acl_0_arp_isValid_107 1
	jmpv LABEL_END_114 h.arp
	mov h.spill0.Main__ipv4_egress_acl_0_arp_isValid_107 0
	LABEL_END_114 :	mov h.spill0.Main__ipv4_egress_acl_0_arp_operation_108 h.arp.operation
	mov h.spill0.Main__ipv4_egress_acl_0_ipv4_tos_109 h.ipv4.tos
	mov h.spill0.ain__ipv4_egress_acl_0_ipv4_total_length_110 h.ipv4.total_length
	mov h.spill0.n__ipv4_egress_acl_0_ipv4_identification_111 h.ipv4.identification
	mov h.spill0.Main__ipv4_egress_acl_0_ipv4_ttl_112 h.ipv4.ttl
	mov h.spill0.Main__ipv4_egress_acl_0_ipv4_protocol_113 h.ipv4.protocol
	mov h.spill0.in__ipv4_egress_acl_0_transport_src_port_114 h.transport.src_port
	mov h.spill0.in__ipv4_egress_acl_0_transport_dst_port_115 h.transport.dst_port
	mov h.spill0.__ipv4_egress_acl_0_transport_identifier_116 h.transport.identifier
	mov h.spill0.in__ipv4_egress_acl_0_transport_sequence_117 h.transport.sequence
	mov h.spill0.__ipv4_egress_acl_0_tcp_offset_and_flags_118 h.tcp.offset_and_flags
	mov h.spill0.Main__ipv4_egress_acl_0_tcp_window_119 h.tcp.window
	mov h.key9.field0 m.local_metadata__settings_filter_bank19
	mov h.key9.field1 h.spill0.Main__ipv4_egress_acl_0_ethernet_dst_105
	mov h.key9.field2 h.spill0.Main__ipv4_egress_acl_0_ethernet_src_106
	mov h.key9.field3 h.spill0.Main__ipv4_egress_acl_0_arp_isValid_107
	mov h.key9.field4 h.spill0.Main__ipv4_egress_acl_0_arp_operation_108
	mov h.key9.field5 h.spill4.MainControlT_key_4_518
	mov h.key9.field6 h.spill0.Main__ipv4_egress_acl_0_ipv4_tos_109
	mov h.key9.field7 h.spill0.ain__ipv4_egress_acl_0_ipv4_total_length_110
	mov h.key9.field8 h.spill0.n__ipv4_egress_acl_0_ipv4_identification_111
	mov h.key9.field9 h.spill4.MainControlT_key_5_519
	mov h.key9.field10 h.spill4.MainControlT_key_6_520
	mov h.key9.field11 h.spill0.Main__ipv4_egress_acl_0_ipv4_ttl_112
	mov h.key9.field12 h.spill0.Main__ipv4_egress_acl_0_ipv4_protocol_113
	mov h.key9.field13 m.local_metadata__parsed_ipv4_src11
	mov h.key9.field14 m.local_metadata__parsed_ipv4_dst12
	mov h.key9.field15 h.spill0.in__ipv4_egress_acl_0_transport_src_port_114
	mov h.key9.field16 h.spill0.in__ipv4_egress_acl_0_transport_dst_port_115
	mov h.key9.field17 h.spill0.__ipv4_egress_acl_0_transport_identifier_116
	mov h.key9.field18 h.spill0.in__ipv4_egress_acl_0_transport_sequence_117
	mov h.key9.field19 h.spill0.__ipv4_egress_acl_0_tcp_offset_and_flags_118
	mov h.key9.field20 h.spill0.Main__ipv4_egress_acl_0_tcp_window_119
	mov h.key9.field21 h.spill4.MainControlT_length_499
	table _ipv4_egress_acl_0
	LABEL_END_112 :	jmpneq LABEL_FALSE_109 m.local_metadata__denied68 0x1
	mov m.local_metadata__outcome65 0x1
	mov h.spill4.MainControlT_tmp_506_476 m.local_metadata__origin63
	shl h.spill4.MainControlT_tmp_506_476 0x4
	and h.spill4.MainControlT_tmp_506_476 0x7F
	mov h.spill4.MainControlT_tmp_507_477 m.local_metadata__reason64
	and h.spill4.MainControlT_tmp_507_477 0xF
	mov h.spill4.MainControlT_tmp_508_478 h.spill4.MainControlT_tmp_507_477
	and h.spill4.MainControlT_tmp_508_478 0xF
	mov h.spill4.MainControlT_tmp_511_479 h.spill4.MainControlT_tmp_508_478
	and h.spill4.MainControlT_tmp_511_479 0xF
	mov h.spill4.MainControlT_tmp_512_480 h.spill4.MainControlT_tmp_506_476
	or h.spill4.MainControlT_tmp_512_480 h.spill4.MainControlT_tmp_511_479
	mov h.spill4.MainControlT_tmp_541_498 h.spill4.MainControlT_tmp_512_480
	regadd _egress_denials_packets h.spill4.MainControlT_tmp_541_498 1
	regadd _egress_denials_bytes h.spill4.MainControlT_tmp_541_498 m.local_metadata__target_frame_length18
	jmp LABEL_END_108
	LABEL_FALSE_109 :	mov h.spill2.MainControlT_tmp_206_289 m.local_metadata__reason64
	shr h.spill2.MainControlT_tmp_206_289 0x3
	and h.spill2.MainControlT_tmp_206_289 0x3F
	mov h.spill2.MainControlT_tmp_207_290 h.spill2.MainControlT_tmp_206_289
	and h.spill2.MainControlT_tmp_207_290 0x1
	mov h.spill2.MainControlT_tmp_208_291 h.spill2.MainControlT_tmp_207_290
	and h.spill2.MainControlT_tmp_208_291 0x1
	jmpneq LABEL_END_108 m.local_metadata__settings_tagged34 0x1
	jmpneq LABEL_END_108 h.spill2.MainControlT_tmp_208_291 0x0
	validate h.vlan
	validate h.vlan
	mov h.vlan.tag_type 0x8100
	mov h.spill4.MainControlT_tmp_513_481 h.vlan.priority_id
	and h.spill4.MainControlT_tmp_513_481 0xFFF
	mov h.vlan.priority_id h.spill4.MainControlT_tmp_513_481
	or h.vlan.priority_id 0x0
	mov h.spill4.MainControlT_tmp_514_482 h.vlan.priority_id
	and h.spill4.MainControlT_tmp_514_482 0xF000
	mov h.spill4.MainControlT_tmp_516_483 m.local_metadata__settings_vlan_id35
	and h.spill4.MainControlT_tmp_516_483 0xFFF
	mov h.vlan.priority_id h.spill4.MainControlT_tmp_514_482
	or h.vlan.priority_id h.spill4.MainControlT_tmp_516_483
	LABEL_END_108 :	jmpeq LABEL_FALSE_111 m.local_metadata__outcome65 0x0
	drop
	jmp LABEL_END_117
	LABEL_FALSE_111 :	jmpneq LABEL_FALSE_112 m.local_metadata__egress_port66 0x1FE
	recirculate
	jmp LABEL_END_117
	LABEL_FALSE_112 :	mov m.pna_main_output_metadata_output_port m.local_metadata__egress_port66
	LABEL_END_117 :	emit h.punt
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
