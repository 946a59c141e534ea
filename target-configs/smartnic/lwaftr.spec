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

struct _block_arg_t {
	bit<32> enabled
	bit<8> live
	bit<8> tables
	bit<128> contents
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

struct _listed_1_arg_t {
	bit<32> first
	bit<32> second
}

struct _listed_2_arg_t {
	bit<32> first
	bit<32> second
}

struct _listed_3_arg_t {
	bit<32> first
	bit<32> second
}

struct _listed_arg_t {
	bit<32> first
	bit<32> second
}

struct _police_arg_t {
	bit<32> kilobits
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
	bit<16> local_metadata__target_frame_length18
	bit<32> pna_main_output_metadata_output_port
	bit<32> table_entry_index
	bit<8> MainControlT_tmp_665
	bit<32> MainControlT_tmp_849
	bit<32> MainControlT_tmp_850
	bit<8> MainControlT_tmp_851
	bit<16> MainControlT_tmp_852
	bit<16> MainControlT_tmp_853
	bit<32> MainControlT_LwaftrIngress_Facts_HashFlow_hashed
	bit<32> MainControlT_LwaftrIngress_Limit_colour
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
	bit<32> local_metadata__blocklists_enabled72
	bit<8> local_metadata__blocklists_live73
	bit<8> local_metadata__blocklists_tables74
	bit<128> local_metadata__blocklists_contents75
	bit<8> local_metadata__blocklists_hit76
	bit<32> local_metadata__blocklists_first77
	bit<32> local_metadata__blocklists_second78
	bit<128> local_metadata__limited_b479
	bit<32> local_metadata__limited_address80
	bit<16> local_metadata__limited_port81
	bit<8> local_metadata__limited_up82
	bit<8> local_metadata__limiting83
	bit<8> local_metadata__abridged84
	bit<8> Main__arrival_0_reentry_isValid
	bit<8> Main__arrival_0_vlan_isValid
	bit<8> Main__settings_0_ipv6_isValid
	bit<32> Main__softwires_0_local_metadata__lookup_address47
	bit<16> Main__softwires_0_local_metadata__lookup_masked_port50
	bit<16> Main__softwires_0_local_metadata__lookup_port_mask51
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
}
header key5 instanceof key5_t

struct key6_t {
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
header key6 instanceof key6_t

struct key7_t {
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
header key7 instanceof key7_t

struct key8_t {
	bit<8> field0
}
header key8 instanceof key8_t

struct key9_t {
	bit<32> field0
	bit<16> field1
	bit<8> field2
	bit<128> field3
}
header key9 instanceof key9_t

struct key10_t {
	bit<16> field0
}
header key10 instanceof key10_t

struct key11_t {
	bit<8> field0
}
header key11 instanceof key11_t

struct key12_t {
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
header key12 instanceof key12_t

struct key13_t {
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
header key13 instanceof key13_t

struct key14_t {
	bit<8> field0
}
header key14 instanceof key14_t

struct spill0_t {
	bit<48> Main__ipv4_ingress_acl_1_ethernet_dst_96
	bit<48> Main__ipv4_ingress_acl_1_ethernet_src_97
	bit<8> Main__ipv4_ingress_acl_1_arp_isValid_98
	bit<16> Main__ipv4_ingress_acl_1_arp_operation_99
	bit<8> Main__ipv4_ingress_acl_1_ipv4_tos_100
	bit<16> in__ipv4_ingress_acl_1_ipv4_total_length_101
	bit<16> __ipv4_ingress_acl_1_ipv4_identification_102
	bit<8> Main__ipv4_ingress_acl_1_ipv4_ttl_103
	bit<8> Main__ipv4_ingress_acl_1_ipv4_protocol_104
	bit<16> n__ipv4_ingress_acl_1_transport_src_port_105
	bit<16> n__ipv4_ingress_acl_1_transport_dst_port_106
	bit<16> _ipv4_ingress_acl_1_transport_identifier_107
	bit<16> n__ipv4_ingress_acl_1_transport_sequence_108
	bit<16> _ipv4_ingress_acl_1_tcp_offset_and_flags_109
	bit<16> Main__ipv4_ingress_acl_1_tcp_window_110
	bit<48> Main__ipv6_ingress_acl_1_ethernet_dst_111
	bit<48> Main__ipv6_ingress_acl_1_ethernet_src_112
	bit<16> __ipv6_ingress_acl_1_ipv6_payload_length_113
	bit<8> ain__ipv6_ingress_acl_1_ipv6_next_header_114
	bit<8> Main__ipv6_ingress_acl_1_ipv6_hop_limit_115
	bit<128> Main__ipv6_ingress_acl_1_ipv6_src_116
	bit<128> Main__ipv6_ingress_acl_1_ipv6_dst_117
	bit<16> _ipv6_ingress_acl_1_tcp_offset_and_flags_118
	bit<48> Main__ipv4_egress_acl_0_ethernet_dst_119
	bit<48> Main__ipv4_egress_acl_0_ethernet_src_120
	bit<8> Main__ipv4_egress_acl_0_arp_isValid_121
	bit<16> Main__ipv4_egress_acl_0_arp_operation_122
	bit<8> Main__ipv4_egress_acl_0_ipv4_tos_123
	bit<16> ain__ipv4_egress_acl_0_ipv4_total_length_124
	bit<16> n__ipv4_egress_acl_0_ipv4_identification_125
	bit<8> Main__ipv4_egress_acl_0_ipv4_ttl_126
	bit<8> Main__ipv4_egress_acl_0_ipv4_protocol_127
	bit<16> in__ipv4_egress_acl_0_transport_src_port_128
	bit<16> in__ipv4_egress_acl_0_transport_dst_port_129
	bit<16> __ipv4_egress_acl_0_transport_identifier_130
	bit<16> in__ipv4_egress_acl_0_transport_sequence_131
	bit<16> __ipv4_egress_acl_0_tcp_offset_and_flags_132
	bit<16> Main__ipv4_egress_acl_0_tcp_window_133
	bit<48> Main__ipv6_egress_acl_0_ethernet_dst_134
	bit<48> Main__ipv6_egress_acl_0_ethernet_src_135
	bit<16> n__ipv6_egress_acl_0_ipv6_payload_length_136
	bit<8> Main__ipv6_egress_acl_0_ipv6_next_header_137
	bit<8> Main__ipv6_egress_acl_0_ipv6_hop_limit_138
	bit<128> Main__ipv6_egress_acl_0_ipv6_src_139
	bit<128> Main__ipv6_egress_acl_0_ipv6_dst_140
	bit<16> __ipv6_egress_acl_0_tcp_offset_and_flags_141
	bit<8> Main__departure_ipv6_isValid_142
	bit<16> MainParserT_parser_tmp_143
	bit<16> MainParserT_parser_tmp_0_144
	bit<8> MainParserT_parser_tmp_1_145
	bit<8> MainParserT_parser_tmp_2_146
	bit<8> MainParserT_parser_tmp_3_147
	bit<8> MainParserT_parser_tmp_4_148
	bit<8> MainParserT_parser_tmp_5_149
	bit<32> MainParserT_parser_tmp_6_150
	bit<32> MainParserT_parser_tmp_7_151
	bit<32> MainParserT_parser_tmp_8_152
	bit<16> MainParserT_parser_tmp_9_153
	bit<16> MainParserT_parser_tmp_10_154
	bit<16> MainParserT_parser_tmp_11_155
	bit<8> MainParserT_parser_tmp_12_156
	bit<8> MainParserT_parser_tmp_13_157
	bit<8> MainParserT_parser_tmp_14_158
	bit<16> MainControlT_tmp_0_159
	bit<16> MainControlT_tmp_1_160
	bit<32> MainControlT_tmp_3_161
	bit<32> MainControlT_tmp_4_162
	bit<32> MainControlT_tmp_5_163
	bit<32> MainControlT_tmp_7_164
	bit<32> MainControlT_tmp_8_165
	bit<32> MainControlT_tmp_9_166
	bit<32> MainControlT_tmp_11_167
	bit<32> MainControlT_tmp_12_168
	bit<32> MainControlT_tmp_13_169
	bit<32> MainControlT_tmp_15_170
	bit<32> MainControlT_tmp_16_171
	bit<32> MainControlT_tmp_17_172
}
header spill0 instanceof spill0_t

struct spill1_t {
	bit<48> MainControlT_tmp_19_173
	bit<48> MainControlT_tmp_20_174
	bit<48> MainControlT_tmp_22_175
	bit<48> MainControlT_tmp_23_176
	bit<48> MainControlT_tmp_25_177
	bit<48> MainControlT_tmp_26_178
	bit<48> MainControlT_tmp_27_179
	bit<48> MainControlT_tmp_29_180
	bit<48> MainControlT_tmp_30_181
	bit<48> MainControlT_tmp_31_182
	bit<48> MainControlT_tmp_33_183
	bit<48> MainControlT_tmp_34_184
	bit<48> MainControlT_tmp_35_185
	bit<16> MainControlT_tmp_37_186
	bit<16> MainControlT_tmp_38_187
	bit<16> MainControlT_tmp_39_188
	bit<16> MainControlT_tmp_41_189
	bit<16> MainControlT_tmp_42_190
	bit<16> MainControlT_tmp_43_191
	bit<16> MainControlT_tmp_45_192
	bit<16> MainControlT_tmp_46_193
	bit<16> MainControlT_tmp_47_194
	bit<16> MainControlT_tmp_49_195
	bit<16> MainControlT_tmp_50_196
	bit<16> MainControlT_tmp_51_197
	bit<8> MainControlT_tmp_53_198
	bit<8> MainControlT_tmp_54_199
	bit<8> MainControlT_tmp_56_200
	bit<8> MainControlT_tmp_57_201
	bit<8> MainControlT_tmp_58_202
	bit<8> MainControlT_tmp_60_203
	bit<8> MainControlT_tmp_61_204
	bit<8> MainControlT_tmp_62_205
	bit<8> MainControlT_tmp_64_206
	bit<8> MainControlT_tmp_65_207
	bit<8> MainControlT_tmp_66_208
	bit<32> MainControlT_tmp_68_209
	bit<32> MainControlT_tmp_69_210
	bit<32> MainControlT_tmp_70_211
	bit<32> MainControlT_tmp_72_212
	bit<32> MainControlT_tmp_73_213
	bit<32> MainControlT_tmp_74_214
	bit<8> MainControlT_tmp_76_215
	bit<8> MainControlT_tmp_77_216
	bit<8> MainControlT_tmp_78_217
	bit<16> MainControlT_tmp_80_218
	bit<16> MainControlT_tmp_81_219
	bit<16> MainControlT_tmp_82_220
	bit<8> MainControlT_tmp_84_221
	bit<8> MainControlT_tmp_85_222
	bit<8> MainControlT_tmp_87_223
	bit<8> MainControlT_tmp_88_224
	bit<8> MainControlT_tmp_89_225
	bit<32> MainControlT_tmp_91_226
	bit<32> MainControlT_tmp_92_227
	bit<32> MainControlT_tmp_93_228
	bit<8> MainControlT_tmp_95_229
	bit<8> MainControlT_tmp_96_230
	bit<8> MainControlT_tmp_98_231
	bit<8> MainControlT_tmp_99_232
	bit<8> MainControlT_tmp_101_233
	bit<8> MainControlT_tmp_102_234
	bit<8> MainControlT_tmp_103_235
	bit<16> MainControlT_tmp_105_236
	bit<16> MainControlT_tmp_106_237
	bit<16> MainControlT_tmp_107_238
	bit<16> MainControlT_tmp_109_239
	bit<16> MainControlT_tmp_110_240
	bit<16> MainControlT_tmp_112_241
	bit<16> MainControlT_tmp_113_242
	bit<16> MainControlT_tmp_115_243
	bit<16> MainControlT_tmp_116_244
	bit<16> MainControlT_tmp_117_245
	bit<8> MainControlT_tmp_119_246
	bit<8> MainControlT_tmp_120_247
	bit<8> MainControlT_tmp_121_248
	bit<16> MainControlT_tmp_123_249
	bit<16> MainControlT_tmp_124_250
	bit<16> MainControlT_tmp_125_251
	bit<16> MainControlT_tmp_127_252
	bit<16> MainControlT_tmp_128_253
	bit<16> MainControlT_tmp_129_254
	bit<16> MainControlT_tmp_131_255
	bit<16> MainControlT_tmp_132_256
	bit<16> MainControlT_tmp_133_257
	bit<16> MainControlT_tmp_135_258
	bit<16> MainControlT_tmp_136_259
	bit<16> MainControlT_tmp_138_260
	bit<16> MainControlT_tmp_139_261
	bit<8> MainControlT_tmp_141_262
	bit<8> MainControlT_tmp_142_263
	bit<8> MainControlT_tmp_143_264
	bit<16> MainControlT_tmp_145_265
	bit<16> MainControlT_tmp_146_266
	bit<16> MainControlT_tmp_147_267
	bit<16> MainControlT_tmp_149_268
	bit<16> MainControlT_tmp_150_269
	bit<16> MainControlT_tmp_151_270
	bit<16> MainControlT_tmp_153_271
	bit<16> MainControlT_tmp_154_272
	bit<16> MainControlT_tmp_155_273
	bit<8> MainControlT_tmp_157_274
	bit<8> MainControlT_tmp_158_275
	bit<8> MainControlT_tmp_159_276
	bit<8> MainControlT_tmp_161_277
	bit<8> MainControlT_tmp_162_278
	bit<8> MainControlT_tmp_163_279
	bit<16> MainControlT_tmp_165_280
	bit<16> MainControlT_tmp_166_281
	bit<16> MainControlT_tmp_167_282
	bit<32> MainControlT_tmp_169_283
}
header spill1 instanceof spill1_t

struct spill2_t {
	bit<32> MainControlT_tmp_170_284
	bit<32> MainControlT_tmp_171_285
	bit<32> MainControlT_tmp_173_286
	bit<32> MainControlT_tmp_174_287
	bit<32> MainControlT_tmp_175_288
	bit<32> MainControlT_tmp_177_289
	bit<32> MainControlT_tmp_178_290
	bit<32> MainControlT_tmp_179_291
	bit<32> MainControlT_tmp_181_292
	bit<32> MainControlT_tmp_182_293
	bit<32> MainControlT_tmp_183_294
	bit<32> MainControlT_tmp_185_295
	bit<32> MainControlT_tmp_186_296
	bit<32> MainControlT_tmp_187_297
	bit<32> MainControlT_tmp_189_298
	bit<32> MainControlT_tmp_190_299
	bit<32> MainControlT_tmp_191_300
	bit<8> MainControlT_tmp_193_301
	bit<8> MainControlT_tmp_194_302
	bit<8> MainControlT_tmp_195_303
	bit<32> MainControlT_tmp_197_304
	bit<32> MainControlT_tmp_198_305
	bit<32> MainControlT_tmp_199_306
	bit<8> MainControlT_tmp_201_307
	bit<8> MainControlT_tmp_202_308
	bit<8> MainControlT_tmp_204_309
	bit<8> MainControlT_tmp_205_310
	bit<32> MainControlT_tmp_207_311
	bit<32> MainControlT_tmp_208_312
	bit<32> MainControlT_tmp_209_313
	bit<8> MainControlT_tmp_211_314
	bit<8> MainControlT_tmp_212_315
	bit<32> MainControlT_tmp_218_316
	bit<16> MainControlT_tmp_220_317
	bit<16> MainControlT_tmp_222_318
	bit<16> MainControlT_tmp_223_319
	bit<32> MainControlT_tmp_225_320
	bit<32> MainControlT_tmp_230_321
	bit<32> MainControlT_tmp_232_322
	bit<8> MainControlT_tmp_233_323
	bit<8> MainControlT_tmp_234_324
	bit<8> MainControlT_tmp_235_325
	bit<8> MainControlT_tmp_237_326
	bit<8> MainControlT_tmp_238_327
	bit<8> MainControlT_tmp_239_328
	bit<32> MainControlT_tmp_241_329
	bit<32> MainControlT_tmp_242_330
	bit<8> MainControlT_tmp_245_331
	bit<8> MainControlT_tmp_246_332
	bit<32> MainControlT_tmp_247_333
	bit<32> MainControlT_tmp_248_334
	bit<32> MainControlT_tmp_249_335
	bit<8> MainControlT_tmp_252_336
	bit<8> MainControlT_tmp_253_337
	bit<32> MainControlT_tmp_254_338
	bit<32> MainControlT_tmp_255_339
	bit<32> MainControlT_tmp_256_340
	bit<8> MainControlT_tmp_259_341
	bit<8> MainControlT_tmp_260_342
	bit<32> MainControlT_tmp_261_343
	bit<32> MainControlT_tmp_262_344
	bit<32> MainControlT_tmp_263_345
	bit<8> MainControlT_tmp_266_346
	bit<8> MainControlT_tmp_267_347
	bit<32> MainControlT_tmp_268_348
	bit<32> MainControlT_tmp_269_349
	bit<32> MainControlT_tmp_270_350
	bit<8> MainControlT_tmp_273_351
	bit<8> MainControlT_tmp_274_352
	bit<32> MainControlT_tmp_275_353
	bit<32> MainControlT_tmp_276_354
	bit<32> MainControlT_tmp_277_355
	bit<8> MainControlT_tmp_280_356
	bit<8> MainControlT_tmp_281_357
	bit<32> MainControlT_tmp_282_358
	bit<32> MainControlT_tmp_283_359
	bit<32> MainControlT_tmp_284_360
	bit<8> MainControlT_tmp_287_361
	bit<8> MainControlT_tmp_288_362
	bit<32> MainControlT_tmp_289_363
	bit<32> MainControlT_tmp_290_364
	bit<32> MainControlT_tmp_291_365
	bit<8> MainControlT_tmp_294_366
	bit<8> MainControlT_tmp_295_367
	bit<32> MainControlT_tmp_296_368
	bit<32> MainControlT_tmp_297_369
	bit<32> MainControlT_tmp_298_370
	bit<8> MainControlT_tmp_301_371
	bit<8> MainControlT_tmp_302_372
	bit<32> MainControlT_tmp_303_373
}
header spill2 instanceof spill2_t

struct spill3_t {
	bit<32> MainControlT_tmp_304_374
	bit<32> MainControlT_tmp_305_375
	bit<8> MainControlT_tmp_308_376
	bit<8> MainControlT_tmp_309_377
	bit<32> MainControlT_tmp_310_378
	bit<32> MainControlT_tmp_311_379
	bit<32> MainControlT_tmp_312_380
	bit<8> MainControlT_tmp_315_381
	bit<8> MainControlT_tmp_316_382
	bit<32> MainControlT_tmp_317_383
	bit<32> MainControlT_tmp_318_384
	bit<32> MainControlT_tmp_319_385
	bit<8> MainControlT_tmp_322_386
	bit<8> MainControlT_tmp_323_387
	bit<32> MainControlT_tmp_324_388
	bit<32> MainControlT_tmp_325_389
	bit<32> MainControlT_tmp_326_390
	bit<8> MainControlT_tmp_329_391
	bit<8> MainControlT_tmp_330_392
	bit<32> MainControlT_tmp_331_393
	bit<32> MainControlT_tmp_332_394
	bit<32> MainControlT_tmp_333_395
	bit<8> MainControlT_tmp_336_396
	bit<8> MainControlT_tmp_337_397
	bit<32> MainControlT_tmp_338_398
	bit<32> MainControlT_tmp_339_399
	bit<32> MainControlT_tmp_340_400
	bit<8> MainControlT_tmp_343_401
	bit<8> MainControlT_tmp_344_402
	bit<32> MainControlT_tmp_345_403
	bit<32> MainControlT_tmp_346_404
	bit<32> MainControlT_tmp_347_405
	bit<8> MainControlT_tmp_350_406
	bit<8> MainControlT_tmp_351_407
	bit<32> MainControlT_tmp_352_408
	bit<32> MainControlT_tmp_353_409
	bit<32> MainControlT_tmp_354_410
	bit<8> MainControlT_tmp_357_411
	bit<8> MainControlT_tmp_358_412
	bit<32> MainControlT_tmp_359_413
	bit<32> MainControlT_tmp_360_414
	bit<32> MainControlT_tmp_361_415
	bit<8> MainControlT_tmp_364_416
	bit<8> MainControlT_tmp_365_417
	bit<32> MainControlT_tmp_366_418
	bit<32> MainControlT_tmp_367_419
	bit<32> MainControlT_tmp_368_420
	bit<8> MainControlT_tmp_371_421
	bit<8> MainControlT_tmp_372_422
	bit<32> MainControlT_tmp_373_423
	bit<32> MainControlT_tmp_374_424
	bit<32> MainControlT_tmp_375_425
	bit<8> MainControlT_tmp_378_426
	bit<8> MainControlT_tmp_379_427
	bit<32> MainControlT_tmp_380_428
	bit<32> MainControlT_tmp_381_429
	bit<32> MainControlT_tmp_382_430
	bit<8> MainControlT_tmp_385_431
	bit<8> MainControlT_tmp_386_432
	bit<32> MainControlT_tmp_387_433
	bit<32> MainControlT_tmp_388_434
	bit<32> MainControlT_tmp_389_435
	bit<8> MainControlT_tmp_392_436
	bit<8> MainControlT_tmp_393_437
	bit<32> MainControlT_tmp_394_438
	bit<32> MainControlT_tmp_395_439
	bit<32> MainControlT_tmp_396_440
	bit<8> MainControlT_tmp_399_441
	bit<8> MainControlT_tmp_400_442
	bit<32> MainControlT_tmp_401_443
	bit<32> MainControlT_tmp_402_444
	bit<32> MainControlT_tmp_403_445
	bit<8> MainControlT_tmp_406_446
	bit<8> MainControlT_tmp_407_447
	bit<32> MainControlT_tmp_408_448
	bit<32> MainControlT_tmp_409_449
	bit<32> MainControlT_tmp_410_450
	bit<8> MainControlT_tmp_413_451
	bit<8> MainControlT_tmp_414_452
	bit<32> MainControlT_tmp_415_453
	bit<32> MainControlT_tmp_416_454
	bit<32> MainControlT_tmp_417_455
	bit<8> MainControlT_tmp_420_456
	bit<8> MainControlT_tmp_421_457
	bit<32> MainControlT_tmp_422_458
	bit<32> MainControlT_tmp_423_459
	bit<32> MainControlT_tmp_424_460
	bit<8> MainControlT_tmp_427_461
	bit<8> MainControlT_tmp_428_462
	bit<32> MainControlT_tmp_429_463
	bit<32> MainControlT_tmp_430_464
}
header spill3 instanceof spill3_t

struct spill4_t {
	bit<32> MainControlT_tmp_431_465
	bit<8> MainControlT_tmp_434_466
	bit<8> MainControlT_tmp_435_467
	bit<32> MainControlT_tmp_436_468
	bit<32> MainControlT_tmp_437_469
	bit<32> MainControlT_tmp_438_470
	bit<8> MainControlT_tmp_441_471
	bit<8> MainControlT_tmp_442_472
	bit<32> MainControlT_tmp_443_473
	bit<32> MainControlT_tmp_444_474
	bit<32> MainControlT_tmp_445_475
	bit<8> MainControlT_tmp_448_476
	bit<8> MainControlT_tmp_449_477
	bit<32> MainControlT_tmp_450_478
	bit<32> MainControlT_tmp_451_479
	bit<32> MainControlT_tmp_452_480
	bit<8> MainControlT_tmp_455_481
	bit<8> MainControlT_tmp_456_482
	bit<32> MainControlT_tmp_457_483
	bit<32> MainControlT_tmp_458_484
	bit<32> MainControlT_tmp_459_485
	bit<8> MainControlT_tmp_462_486
	bit<8> MainControlT_tmp_463_487
	bit<8> MainControlT_tmp_464_488
	bit<8> MainControlT_tmp_465_489
	bit<8> MainControlT_tmp_467_490
	bit<8> MainControlT_tmp_468_491
	bit<8> MainControlT_tmp_469_492
	bit<8> MainControlT_tmp_471_493
	bit<8> MainControlT_tmp_472_494
	bit<8> MainControlT_tmp_473_495
	bit<8> MainControlT_tmp_475_496
	bit<8> MainControlT_tmp_476_497
	bit<8> MainControlT_tmp_477_498
	bit<8> MainControlT_tmp_479_499
	bit<32> MainControlT_tmp_481_500
	bit<32> MainControlT_tmp_482_501
	bit<32> MainControlT_tmp_483_502
	bit<16> MainControlT_tmp_485_503
	bit<16> MainControlT_tmp_487_504
	bit<8> MainControlT_tmp_488_505
	bit<8> MainControlT_tmp_489_506
	bit<8> MainControlT_tmp_490_507
	bit<8> MainControlT_tmp_493_508
	bit<8> MainControlT_tmp_494_509
	bit<8> MainControlT_tmp_495_510
	bit<8> MainControlT_tmp_498_511
	bit<8> MainControlT_tmp_499_512
	bit<16> MainControlT_tmp_501_513
	bit<16> MainControlT_tmp_503_514
	bit<16> MainControlT_tmp_504_515
	bit<64> MainControlT_tmp_507_516
	bit<64> MainControlT_tmp_509_517
	bit<16> MainControlT_tmp_510_518
	bit<16> MainControlT_tmp_511_519
	bit<16> MainControlT_tmp_512_520
	bit<16> MainControlT_tmp_515_521
	bit<16> MainControlT_tmp_516_522
	bit<16> MainControlT_tmp_517_523
	bit<16> MainControlT_tmp_520_524
	bit<16> MainControlT_tmp_521_525
	bit<64> MainControlT_tmp_523_526
	bit<16> MainControlT_tmp_525_527
	bit<16> MainControlT_tmp_527_528
	bit<16> MainControlT_tmp_528_529
	bit<64> MainControlT_tmp_530_530
	bit<64> MainControlT_tmp_532_531
	bit<64> MainControlT_tmp_534_532
	bit<8> MainControlT_tmp_536_533
	bit<8> MainControlT_tmp_537_534
	bit<8> MainControlT_tmp_538_535
	bit<8> MainControlT_tmp_541_536
	bit<8> MainControlT_tmp_542_537
	bit<8> MainControlT_tmp_543_538
	bit<8> MainControlT_tmp_546_539
	bit<8> MainControlT_tmp_547_540
	bit<16> MainControlT_tmp_549_541
	bit<16> MainControlT_tmp_551_542
	bit<16> MainControlT_tmp_552_543
	bit<64> MainControlT_tmp_555_544
	bit<64> MainControlT_tmp_557_545
	bit<16> MainControlT_tmp_558_546
	bit<16> MainControlT_tmp_559_547
	bit<16> MainControlT_tmp_560_548
	bit<16> MainControlT_tmp_563_549
	bit<16> MainControlT_tmp_564_550
	bit<16> MainControlT_tmp_565_551
	bit<16> MainControlT_tmp_568_552
	bit<16> MainControlT_tmp_569_553
	bit<64> MainControlT_tmp_571_554
	bit<16> MainControlT_tmp_573_555
	bit<16> MainControlT_tmp_575_556
	bit<16> MainControlT_tmp_576_557
	bit<64> MainControlT_tmp_578_558
	bit<64> MainControlT_tmp_580_559
}
header spill4 instanceof spill4_t

struct spill5_t {
	bit<64> MainControlT_tmp_582_560
	bit<64> MainControlT_tmp_584_561
	bit<64> MainControlT_tmp_587_562
	bit<64> MainControlT_tmp_591_563
	bit<64> MainControlT_tmp_593_564
	bit<64> MainControlT_tmp_595_565
	bit<64> MainControlT_tmp_598_566
	bit<64> MainControlT_tmp_600_567
	bit<64> MainControlT_tmp_602_568
	bit<64> MainControlT_tmp_603_569
	bit<64> MainControlT_tmp_604_570
	bit<64> MainControlT_tmp_605_571
	bit<64> MainControlT_tmp_606_572
	bit<64> MainControlT_tmp_607_573
	bit<64> MainControlT_tmp_608_574
	bit<32> MainControlT_tmp_609_575
	bit<32> MainControlT_tmp_610_576
	bit<32> MainControlT_tmp_612_577
	bit<32> MainControlT_tmp_613_578
	bit<8> MainControlT_tmp_615_579
	bit<8> MainControlT_tmp_616_580
	bit<16> MainControlT_tmp_617_581
	bit<16> MainControlT_tmp_618_582
	bit<16> MainControlT_tmp_619_583
	bit<16> MainControlT_tmp_620_584
	bit<16> MainControlT_tmp_621_585
	bit<32> MainControlT_tmp_622_586
	bit<32> MainControlT_tmp_623_587
	bit<32> MainControlT_tmp_624_588
	bit<32> MainControlT_tmp_625_589
	bit<32> MainControlT_tmp_626_590
	bit<32> MainControlT_tmp_627_591
	bit<32> MainControlT_tmp_628_592
	bit<32> MainControlT_tmp_629_593
	bit<32> MainControlT_tmp_630_594
	bit<32> MainControlT_tmp_633_595
	bit<32> MainControlT_tmp_634_596
	bit<32> MainControlT_tmp_635_597
	bit<32> MainControlT_tmp_636_598
	bit<32> MainControlT_tmp_637_599
	bit<32> MainControlT_tmp_638_600
	bit<32> MainControlT_tmp_641_601
	bit<32> MainControlT_tmp_642_602
	bit<32> MainControlT_tmp_643_603
	bit<32> MainControlT_tmp_644_604
	bit<32> MainControlT_tmp_645_605
	bit<32> MainControlT_tmp_648_606
	bit<8> MainControlT_tmp_649_607
	bit<8> MainControlT_tmp_650_608
	bit<8> MainControlT_tmp_652_609
	bit<8> MainControlT_tmp_654_610
	bit<8> MainControlT_tmp_655_611
	bit<8> MainControlT_tmp_657_612
	bit<8> MainControlT_tmp_659_613
	bit<8> MainControlT_tmp_660_614
	bit<8> MainControlT_tmp_662_615
	bit<8> MainControlT_tmp_664_616
	bit<8> MainControlT_tmp_667_618
	bit<8> MainControlT_tmp_669_619
	bit<8> MainControlT_tmp_670_620
	bit<16> MainControlT_tmp_672_621
	bit<16> MainControlT_tmp_674_622
	bit<16> MainControlT_tmp_675_623
	bit<32> MainControlT_tmp_680_624
}
header spill5 instanceof spill5_t

struct spill6_t {
	bit<16> MainControlT_tmp_682_625
	bit<16> MainControlT_tmp_684_626
	bit<16> MainControlT_tmp_685_627
	bit<32> MainControlT_tmp_691_628
	bit<16> MainControlT_tmp_693_629
	bit<16> MainControlT_tmp_695_630
	bit<16> MainControlT_tmp_696_631
	bit<32> MainControlT_tmp_698_632
	bit<32> MainControlT_tmp_699_633
	bit<32> MainControlT_tmp_700_634
	bit<32> MainControlT_tmp_701_635
	bit<32> MainControlT_tmp_702_636
	bit<32> MainControlT_tmp_708_637
	bit<32> MainControlT_tmp_714_638
	bit<32> MainControlT_tmp_716_639
	bit<32> MainControlT_tmp_717_640
	bit<32> MainControlT_tmp_718_641
	bit<32> MainControlT_tmp_719_642
	bit<32> MainControlT_tmp_720_643
	bit<8> MainControlT_tmp_722_644
	bit<8> MainControlT_tmp_723_645
	bit<8> MainControlT_tmp_724_646
	bit<8> MainControlT_tmp_727_647
	bit<8> MainControlT_tmp_728_648
	bit<8> MainControlT_tmp_729_649
	bit<8> MainControlT_tmp_732_650
	bit<8> MainControlT_tmp_733_651
	bit<16> MainControlT_tmp_735_652
	bit<16> MainControlT_tmp_737_653
	bit<16> MainControlT_tmp_738_654
	bit<32> MainControlT_tmp_740_655
	bit<32> MainControlT_tmp_742_656
	bit<32> MainControlT_tmp_743_657
	bit<32> MainControlT_tmp_744_658
	bit<32> MainControlT_tmp_745_659
	bit<32> MainControlT_tmp_746_660
	bit<32> MainControlT_tmp_747_661
	bit<8> MainControlT_tmp_748_662
	bit<8> MainControlT_tmp_749_663
	bit<16> MainControlT_tmp_750_664
	bit<16> MainControlT_tmp_751_665
	bit<16> MainControlT_tmp_752_666
	bit<16> MainControlT_tmp_753_667
	bit<16> MainControlT_tmp_754_668
	bit<8> MainControlT_tmp_756_669
	bit<8> MainControlT_tmp_757_670
	bit<8> MainControlT_tmp_758_671
	bit<8> MainControlT_tmp_761_672
	bit<8> MainControlT_tmp_762_673
	bit<16> MainControlT_tmp_763_674
	bit<16> MainControlT_tmp_764_675
	bit<16> MainControlT_tmp_766_676
	bit<32> MainControlT_tmp_768_677
	bit<32> MainControlT_tmp_770_678
	bit<32> MainControlT_tmp_772_679
	bit<32> MainControlT_tmp_774_680
	bit<32> MainControlT_tmp_776_681
	bit<32> MainControlT_tmp_778_682
	bit<32> MainControlT_tmp_780_683
	bit<32> MainControlT_tmp_782_684
	bit<32> MainControlT_tmp_784_685
	bit<32> MainControlT_tmp_786_686
	bit<32> MainControlT_tmp_788_687
	bit<32> MainControlT_tmp_790_688
	bit<32> MainControlT_tmp_792_689
	bit<32> MainControlT_tmp_794_690
	bit<32> MainControlT_tmp_796_691
	bit<32> MainControlT_tmp_798_692
	bit<32> MainControlT_tmp_800_693
	bit<32> MainControlT_tmp_802_694
	bit<32> MainControlT_tmp_804_695
	bit<32> MainControlT_tmp_806_696
	bit<32> MainControlT_tmp_808_697
	bit<32> MainControlT_tmp_810_698
	bit<32> MainControlT_tmp_812_699
	bit<32> MainControlT_tmp_814_700
	bit<32> MainControlT_tmp_816_701
	bit<32> MainControlT_tmp_818_702
	bit<32> MainControlT_tmp_820_703
	bit<32> MainControlT_tmp_822_704
	bit<32> MainControlT_tmp_824_705
	bit<32> MainControlT_tmp_826_706
	bit<32> MainControlT_tmp_828_707
}
header spill6 instanceof spill6_t

struct spill7_t {
	bit<32> MainControlT_tmp_830_708
	bit<32> MainControlT_tmp_832_709
	bit<32> MainControlT_tmp_834_710
	bit<32> MainControlT_tmp_836_711
	bit<32> MainControlT_tmp_838_712
	bit<32> MainControlT_tmp_842_713
	bit<32> MainControlT_tmp_844_714
	bit<32> MainControlT_tmp_846_715
	bit<32> MainControlT_tmp_848_716
	bit<32> MainControlT_tmp_855_722
	bit<32> MainControlT_tmp_857_723
	bit<16> MainControlT_length_724
	bit<16> MainControlT_old_ttl_and_tos_725
	bit<16> MainControlT_old_mss_726
	bit<64> aftrIngress_Facts_VerifyIpv4Checksum_sum_727
	bit<32> trIngress_Blocklists_DiscardListed_lists_729
	bit<16> MainControlT_by_732
	bit<16> MainControlT_by_0_733
	bit<16> MainControlT_by_1_734
	bit<16> MainControlT_by_2_735
	bit<16> MainControlT_by_3_736
	bit<16> MainControlT_by_4_737
	bit<32> MainControlT_sum_738
	bit<32> MainControlT_sum_0_739
	bit<8> MainControlT_key_740
	bit<8> MainControlT_key_0_741
	bit<16> MainControlT_key_1_742
	bit<8> MainControlT_key_2_743
	bit<24> MainControlT_key_3_744
	bit<8> MainControlT_key_4_745
	bit<8> MainControlT_key_5_746
	bit<16> MainControlT_key_6_747
	bit<8> MainControlT_key_7_748
	bit<24> MainControlT_key_8_749
	bit<16> tmpMask_750
	bit<16> tmpMask_0_751
	bit<16> tmpMask_1_752
	bit<16> tmpMask_2_753
	bit<16> tmpMask_3_754
	bit<16> tmpMask_4_755
	bit<16> tmpMask_5_756
	bit<16> tmpMask_6_757
	bit<16> tmpxor_758
	bit<16> tmpxor_0_759
	bit<16> tmpxor_1_760
	bit<16> tmpxor_2_761
	bit<16> tmpxor_3_762
	bit<16> tmpxor_4_763
	bit<16> tmpxor_5_764
	bit<16> tmpxor_6_765
	bit<16> tmpxor_7_766
	bit<16> tmpxor_8_767
	bit<16> tmpxor_9_768
	bit<16> tmpxor_10_769
	bit<16> tmpxor_11_770
	bit<16> tmpxor_12_771
}
header spill7 instanceof spill7_t

metadata instanceof metadata_t

header src_128 instanceof _p4c_sandbox_header_t
header local_metadata__lookup_b454_128 instanceof _p4c_sandbox_header_t
regarray _blocklist_hits_0 size 0x40 initval 0x0
regarray _ipv4_ingress_hits_0 size 0x1000 initval 0x0
regarray _ipv6_ingress_hits_0 size 0x1000 initval 0x0
metarray _limit_meter_0 size 0x10001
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

action _block args instanceof _block_arg_t {
	mov m.local_metadata__blocklists_enabled72 t.enabled
	mov m.local_metadata__blocklists_live73 t.live
	mov m.local_metadata__blocklists_tables74 t.tables
	mov m.local_metadata__blocklists_contents75 t.contents
	return
}

action _listed args instanceof _listed_arg_t {
	mov m.local_metadata__blocklists_hit76 0x1
	or m.local_metadata__blocklists_first77 t.first
	or m.local_metadata__blocklists_second78 t.second
	return
}

action _listed_1 args instanceof _listed_1_arg_t {
	mov m.local_metadata__blocklists_hit76 0x1
	or m.local_metadata__blocklists_first77 t.first
	or m.local_metadata__blocklists_second78 t.second
	return
}

action _listed_2 args instanceof _listed_2_arg_t {
	mov m.local_metadata__blocklists_hit76 0x1
	or m.local_metadata__blocklists_first77 t.first
	or m.local_metadata__blocklists_second78 t.second
	return
}

action _listed_3 args instanceof _listed_3_arg_t {
	mov m.local_metadata__blocklists_hit76 0x1
	or m.local_metadata__blocklists_first77 t.first
	or m.local_metadata__blocklists_second78 t.second
	return
}

action _ipv4_ingress_permit args instanceof _ipv4_ingress_permit_arg_t {
	mov h.spill7.MainControlT_tmp_832_709 m.local_metadata__target_frame_length18
	regadd _ipv4_ingress_hits_0 t.row 1
	return
}

action _ipv4_ingress_deny args instanceof _ipv4_ingress_deny_arg_t {
	mov h.spill7.MainControlT_tmp_834_710 m.local_metadata__target_frame_length18
	regadd _ipv4_ingress_hits_0 t.row 1
	mov m.local_metadata__denied68 0x1
	return
}

action _ipv6_ingress_permit args instanceof _ipv6_ingress_permit_arg_t {
	mov h.spill7.MainControlT_tmp_836_711 m.local_metadata__target_frame_length18
	regadd _ipv6_ingress_hits_0 t.row 1
	return
}

action _ipv6_ingress_deny args instanceof _ipv6_ingress_deny_arg_t {
	mov h.spill7.MainControlT_tmp_838_712 m.local_metadata__target_frame_length18
	regadd _ipv6_ingress_hits_0 t.row 1
	mov m.local_metadata__denied68 0x1
	return
}

action _apply_limits args none {
	mov m.local_metadata__limiting83 0x1
	mov m.local_metadata__limited_b479 m.local_metadata__lookup_b454
	mov m.local_metadata__limited_address80 m.local_metadata__lookup_address47
	mov m.local_metadata__limited_port81 m.local_metadata__lookup_masked_port50
	mov m.local_metadata__limited_up82 m.local_metadata__parsed_has_ipv64
	return
}

action _police args instanceof _police_arg_t {
	entryid m.table_entry_index
	meter _limit_meter_0 m.table_entry_index m.local_metadata__target_frame_length18 0x0 m.MainControlT_LwaftrIngress_Limit_colour
	return
}

action _suspend args none {
	entryid m.table_entry_index
	meter _limit_meter_0 m.table_entry_index m.local_metadata__target_frame_length18 0x0 m.MainControlT_LwaftrIngress_Limit_colour
	mov m.local_metadata__reason64 0x2B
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
	mov h.spill4.MainControlT_tmp_464_488 h.punt.unused_0_reason
	and h.spill4.MainControlT_tmp_464_488 0x3F
	mov h.punt.unused_0_reason h.spill4.MainControlT_tmp_464_488
	or h.punt.unused_0_reason 0x0
	mov h.spill4.MainControlT_tmp_465_489 h.punt.unused_0_reason
	and h.spill4.MainControlT_tmp_465_489 0xC0
	mov h.spill4.MainControlT_tmp_467_490 m.local_metadata__reason64
	and h.spill4.MainControlT_tmp_467_490 0x3F
	mov h.punt.unused_0_reason h.spill4.MainControlT_tmp_465_489
	or h.punt.unused_0_reason h.spill4.MainControlT_tmp_467_490
	mov h.punt.side m.local_metadata__parsed_side0
	mov h.punt.unused_1 0x0
	mov h.spill4.MainControlT_tmp_468_491 h.punt.unused_2_to_pool
	and h.spill4.MainControlT_tmp_468_491 0x1
	mov h.punt.unused_2_to_pool h.spill4.MainControlT_tmp_468_491
	or h.punt.unused_2_to_pool 0x0
	mov h.spill4.MainControlT_tmp_469_492 h.punt.unused_2_to_pool
	and h.spill4.MainControlT_tmp_469_492 0xFE
	mov h.spill4.MainControlT_tmp_471_493 m.local_metadata__destination_found57
	and h.spill4.MainControlT_tmp_471_493 0x1
	mov h.punt.unused_2_to_pool h.spill4.MainControlT_tmp_469_492
	or h.punt.unused_2_to_pool h.spill4.MainControlT_tmp_471_493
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
	mov h.spill4.MainControlT_tmp_472_494 h.punt.unused_0_reason
	and h.spill4.MainControlT_tmp_472_494 0x3F
	mov h.punt.unused_0_reason h.spill4.MainControlT_tmp_472_494
	or h.punt.unused_0_reason 0x0
	mov h.spill4.MainControlT_tmp_473_495 h.punt.unused_0_reason
	and h.spill4.MainControlT_tmp_473_495 0xC0
	mov h.spill4.MainControlT_tmp_475_496 m.local_metadata__reason64
	and h.spill4.MainControlT_tmp_475_496 0x3F
	mov h.punt.unused_0_reason h.spill4.MainControlT_tmp_473_495
	or h.punt.unused_0_reason h.spill4.MainControlT_tmp_475_496
	mov h.punt.side m.local_metadata__parsed_side0
	mov h.punt.unused_1 0x0
	mov h.spill4.MainControlT_tmp_476_497 h.punt.unused_2_to_pool
	and h.spill4.MainControlT_tmp_476_497 0x1
	mov h.punt.unused_2_to_pool h.spill4.MainControlT_tmp_476_497
	or h.punt.unused_2_to_pool 0x0
	mov h.spill4.MainControlT_tmp_477_498 h.punt.unused_2_to_pool
	and h.spill4.MainControlT_tmp_477_498 0xFE
	mov h.spill4.MainControlT_tmp_479_499 m.local_metadata__destination_found57
	and h.spill4.MainControlT_tmp_479_499 0x1
	mov h.punt.unused_2_to_pool h.spill4.MainControlT_tmp_477_498
	or h.punt.unused_2_to_pool h.spill4.MainControlT_tmp_479_499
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
	mov h.spill7.MainControlT_tmp_842_713 m.local_metadata__target_frame_length18
	regadd _ipv4_egress_hits_0 t.row 1
	return
}

action _ipv4_egress_deny args instanceof _ipv4_egress_deny_arg_t {
	mov h.spill7.MainControlT_tmp_844_714 m.local_metadata__target_frame_length18
	regadd _ipv4_egress_hits_0 t.row 1
	mov m.local_metadata__denied68 0x1
	return
}

action _ipv6_egress_permit args instanceof _ipv6_egress_permit_arg_t {
	mov h.spill7.MainControlT_tmp_846_715 m.local_metadata__target_frame_length18
	regadd _ipv6_egress_hits_0 t.row 1
	return
}

action _ipv6_egress_deny args instanceof _ipv6_egress_deny_arg_t {
	mov h.spill7.MainControlT_tmp_848_716 m.local_metadata__target_frame_length18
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

table _blocklists_0 {
	key {
		h.key5.field0 exact
	}
	actions {
		_block
		NoAction @defaultonly
	}
	default_action NoAction args none const
	size 0x1
}

table _blocked_ipv4_sources_0 {
	key {
		h.ipv4.src lpm
	}
	actions {
		_listed
		NoAction @defaultonly
	}
	default_action NoAction args none const
	size 0x7530
}

table _blocked_ipv6_sources_0 {
	key {
		h.ipv6.src lpm
	}
	actions {
		_listed_1
		NoAction @defaultonly
	}
	default_action NoAction args none const
	size 0x7530
}

table _blocked_ipv4_destinations_0 {
	key {
		h.ipv4.dst lpm
	}
	actions {
		_listed_2
		NoAction @defaultonly
	}
	default_action NoAction args none const
	size 0x7530
}

table _blocked_ipv6_destinations_0 {
	key {
		h.ipv6.dst lpm
	}
	actions {
		_listed_3
		NoAction @defaultonly
	}
	default_action NoAction args none const
	size 0x7530
}

table _ipv4_ingress_acl_1 {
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
		h.key6.field13 wildcard
		h.key6.field14 wildcard
		h.key6.field15 wildcard
		h.key6.field16 wildcard
		h.key6.field17 wildcard
		h.key6.field18 wildcard
		h.key6.field19 wildcard
		h.key6.field20 wildcard
		h.key6.field21 wildcard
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
	}
	actions {
		_ipv6_ingress_permit
		_ipv6_ingress_deny
		NoAction @defaultonly
	}
	default_action NoAction args none const
	size 0x1000
}

table _limiting_0 {
	key {
		h.key8.field0 exact
	}
	actions {
		_apply_limits
		NoAction @defaultonly
	}
	default_action NoAction args none const
	size 0x2
}

table _limits_0 {
	key {
		h.key9.field0 exact
		h.key9.field1 exact
		h.key9.field2 exact
		h.key9.field3 exact
	}
	actions {
		_police
		_suspend
		NoAction @defaultonly
	}
	default_action NoAction args none const
	size 0x10000
}

table _br_addresses_0 {
	key {
		h.key10.field0 exact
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
		h.key11.field0 exact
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
		h.key12.field0 exact
		h.key12.field1 wildcard
		h.key12.field2 wildcard
		h.key12.field3 wildcard
		h.key12.field4 wildcard
		h.key12.field5 wildcard
		h.key12.field6 wildcard
		h.key12.field7 wildcard
		h.key12.field8 wildcard
		h.key12.field9 wildcard
		h.key12.field10 wildcard
		h.key12.field11 wildcard
		h.key12.field12 wildcard
		h.key12.field13 wildcard
		h.key12.field14 wildcard
		h.key12.field15 wildcard
		h.key12.field16 wildcard
		h.key12.field17 wildcard
		h.key12.field18 wildcard
		h.key12.field19 wildcard
		h.key12.field20 wildcard
		h.key12.field21 wildcard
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
		h.key13.field0 exact
		h.key13.field1 wildcard
		h.key13.field2 wildcard
		h.key13.field3 wildcard
		h.key13.field4 wildcard
		h.key13.field5 wildcard
		h.key13.field6 wildcard
		h.key13.field7 wildcard
		h.key13.field8 wildcard
		h.key13.field9 wildcard
		h.key13.field10 wildcard
		h.key13.field11 wildcard
		h.key13.field12 wildcard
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
		h.key14.field0 exact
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
	mov m.local_metadata__blocklists_enabled72 0x0
	mov m.local_metadata__blocklists_live73 0x0
	mov m.local_metadata__blocklists_tables74 0x0
	mov m.local_metadata__blocklists_hit76 0x0
	mov m.local_metadata__blocklists_first77 0x0
	mov m.local_metadata__blocklists_second78 0x0
	mov m.local_metadata__limited_address80 0x0
	mov m.local_metadata__limited_port81 0x0
	mov m.local_metadata__limited_up82 0x0
	mov m.local_metadata__limiting83 0x0
	mov m.local_metadata__abridged84 0x0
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
	mov m.local_metadata__blocklists_enabled72 0x0
	mov m.local_metadata__blocklists_live73 0x0
	mov m.local_metadata__blocklists_tables74 0x0
	mov m.local_metadata__blocklists_hit76 0x0
	mov m.local_metadata__blocklists_first77 0x0
	mov m.local_metadata__blocklists_second78 0x0
	mov m.local_metadata__limited_address80 0x0
	mov m.local_metadata__limited_port81 0x0
	mov m.local_metadata__limited_up82 0x0
	mov m.local_metadata__limiting83 0x0
	mov m.local_metadata__abridged84 0x0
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
	mov h.spill0.MainParserT_parser_tmp_9_153 h.vlan.priority_id
	and h.spill0.MainParserT_parser_tmp_9_153 0xFFF
	mov h.spill0.MainParserT_parser_tmp_10_154 h.spill0.MainParserT_parser_tmp_9_153
	and h.spill0.MainParserT_parser_tmp_10_154 0xFFF
	mov m.local_metadata__parsed_vlan_id2 h.spill0.MainParserT_parser_tmp_10_154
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
	mov h.spill0.MainParserT_parser_tmp_6_150 h.ipv6.version_traffic_class_flow_la0
	shr h.spill0.MainParserT_parser_tmp_6_150 0x1C
	mov h.spill0.MainParserT_parser_tmp_7_151 h.spill0.MainParserT_parser_tmp_6_150
	and h.spill0.MainParserT_parser_tmp_7_151 0xF
	mov h.spill0.MainParserT_parser_tmp_8_152 h.spill0.MainParserT_parser_tmp_7_151
	and h.spill0.MainParserT_parser_tmp_8_152 0xF
	mov h.spill0.MainParserT_parser_tmp_14_158 h.spill0.MainParserT_parser_tmp_8_152
	jmpneq PARSE_LWAFTRPARSER_IPV6_0 h.spill0.MainParserT_parser_tmp_14_158 0x6
	jmpneq PARSE_LWAFTRPARSER_IPV6_0 h.ipv6.next_header 0x4
	jmp PARSE_LWAFTRPARSER_IPV4
	PARSE_LWAFTRPARSER_IPV6_0 :	jmpneq PARSE_LWAFTRPARSER_IPV6_1 h.spill0.MainParserT_parser_tmp_14_158 0x6
	jmpneq PARSE_LWAFTRPARSER_IPV6_1 h.ipv6.next_header 0x3C
	jmp PARSE_LWAFTRPARSER_DESTINATION_OPTIONS
	PARSE_LWAFTRPARSER_IPV6_1 :	jmpneq PARSE_LWAFTRPARSER_IPV6_2 h.spill0.MainParserT_parser_tmp_14_158 0x6
	jmpneq PARSE_LWAFTRPARSER_IPV6_2 h.ipv6.next_header 0x6
	jmp PARSE_LWAFTRPARSER_IPV6_TCP
	PARSE_LWAFTRPARSER_IPV6_2 :	jmpneq PARSE_FRAME_0 h.spill0.MainParserT_parser_tmp_14_158 0x6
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
	mov h.spill0.MainParserT_parser_tmp_1_145 h.ipv4.version_ihl
	shr h.spill0.MainParserT_parser_tmp_1_145 0x4
	mov h.spill0.MainParserT_parser_tmp_2_146 h.spill0.MainParserT_parser_tmp_1_145
	and h.spill0.MainParserT_parser_tmp_2_146 0xF
	mov h.spill0.MainParserT_parser_tmp_3_147 h.spill0.MainParserT_parser_tmp_2_146
	and h.spill0.MainParserT_parser_tmp_3_147 0xF
	mov h.spill0.MainParserT_parser_tmp_12_156 h.spill0.MainParserT_parser_tmp_3_147
	mov h.spill0.MainParserT_parser_tmp_4_148 h.ipv4.version_ihl
	and h.spill0.MainParserT_parser_tmp_4_148 0xF
	mov h.spill0.MainParserT_parser_tmp_5_149 h.spill0.MainParserT_parser_tmp_4_148
	and h.spill0.MainParserT_parser_tmp_5_149 0xF
	mov h.spill0.MainParserT_parser_tmp_13_157 h.spill0.MainParserT_parser_tmp_5_149
	jmpneq PARSE_LWAFTRPARSER_IPV4_1 h.spill0.MainParserT_parser_tmp_12_156 0x4
	jmpneq PARSE_LWAFTRPARSER_IPV4_1 h.spill0.MainParserT_parser_tmp_13_157 0x5
	jmp PARSE_LWAFTRPARSER_IPV4PARSER_IHL
	PARSE_LWAFTRPARSER_IPV4_1 :	jmpneq PARSE_LWAFTRPARSER_IPV4_2 h.spill0.MainParserT_parser_tmp_12_156 0x4
	jmpneq PARSE_LWAFTRPARSER_IPV4_2 h.spill0.MainParserT_parser_tmp_13_157 0x6
	jmp PARSE_LWAFTRPARSER_IPV4PARSER_IHL_0
	PARSE_LWAFTRPARSER_IPV4_2 :	jmpneq PARSE_LWAFTRPARSER_IPV4_3 h.spill0.MainParserT_parser_tmp_12_156 0x4
	jmpneq PARSE_LWAFTRPARSER_IPV4_3 h.spill0.MainParserT_parser_tmp_13_157 0x7
	jmp PARSE_LWAFTRPARSER_IPV4PARSER_IHL_1
	PARSE_LWAFTRPARSER_IPV4_3 :	jmpneq PARSE_LWAFTRPARSER_IPV4_4 h.spill0.MainParserT_parser_tmp_12_156 0x4
	jmpneq PARSE_LWAFTRPARSER_IPV4_4 h.spill0.MainParserT_parser_tmp_13_157 0x8
	jmp PARSE_LWAFTRPARSER_IPV4PARSER_IHL_2
	PARSE_LWAFTRPARSER_IPV4_4 :	jmpneq PARSE_LWAFTRPARSER_IPV4_5 h.spill0.MainParserT_parser_tmp_12_156 0x4
	jmpneq PARSE_LWAFTRPARSER_IPV4_5 h.spill0.MainParserT_parser_tmp_13_157 0x9
	jmp PARSE_LWAFTRPARSER_IPV4PARSER_IHL_3
	PARSE_LWAFTRPARSER_IPV4_5 :	jmpneq PARSE_LWAFTRPARSER_IPV4_6 h.spill0.MainParserT_parser_tmp_12_156 0x4
	jmpneq PARSE_LWAFTRPARSER_IPV4_6 h.spill0.MainParserT_parser_tmp_13_157 0xA
	jmp PARSE_LWAFTRPARSER_IPV4PARSER_IHL_4
	PARSE_LWAFTRPARSER_IPV4_6 :	jmpneq PARSE_LWAFTRPARSER_IPV4_7 h.spill0.MainParserT_parser_tmp_12_156 0x4
	jmpneq PARSE_LWAFTRPARSER_IPV4_7 h.spill0.MainParserT_parser_tmp_13_157 0xB
	jmp PARSE_LWAFTRPARSER_IPV4PARSER_IHL_5
	PARSE_LWAFTRPARSER_IPV4_7 :	jmpneq PARSE_LWAFTRPARSER_IPV4_8 h.spill0.MainParserT_parser_tmp_12_156 0x4
	jmpneq PARSE_LWAFTRPARSER_IPV4_8 h.spill0.MainParserT_parser_tmp_13_157 0xC
	jmp PARSE_LWAFTRPARSER_IPV4PARSER_IHL_6
	PARSE_LWAFTRPARSER_IPV4_8 :	jmpneq PARSE_LWAFTRPARSER_IPV4_9 h.spill0.MainParserT_parser_tmp_12_156 0x4
	jmpneq PARSE_LWAFTRPARSER_IPV4_9 h.spill0.MainParserT_parser_tmp_13_157 0xD
	jmp PARSE_LWAFTRPARSER_IPV4PARSER_IHL_7
	PARSE_LWAFTRPARSER_IPV4_9 :	jmpneq PARSE_LWAFTRPARSER_IPV4_10 h.spill0.MainParserT_parser_tmp_12_156 0x4
	jmpneq PARSE_LWAFTRPARSER_IPV4_10 h.spill0.MainParserT_parser_tmp_13_157 0xE
	jmp PARSE_LWAFTRPARSER_IPV4PARSER_IHL_8
	PARSE_LWAFTRPARSER_IPV4_10 :	jmpneq PARSE_FRAME_0 h.spill0.MainParserT_parser_tmp_12_156 0x4
	jmpneq PARSE_FRAME_0 h.spill0.MainParserT_parser_tmp_13_157 0xF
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
	mov h.spill0.MainParserT_parser_tmp_143 h.ipv4.flags_fragment
	and h.spill0.MainParserT_parser_tmp_143 0x3FFF
	mov h.spill0.MainParserT_parser_tmp_0_144 h.spill0.MainParserT_parser_tmp_143
	and h.spill0.MainParserT_parser_tmp_0_144 0x3FFF
	mov h.spill0.MainParserT_parser_tmp_11_155 h.spill0.MainParserT_parser_tmp_0_144
	mov h.spill7.tmpMask_750 h.spill0.MainParserT_parser_tmp_11_155
	and h.spill7.tmpMask_750 0x1FFF
	jmpneq PARSE_LWAFTRPARSER_IPV4PARSER_IPV4_PAYLOAD_0 h.spill7.tmpMask_750 0x0
	jmpneq PARSE_LWAFTRPARSER_IPV4PARSER_IPV4_PAYLOAD_0 h.ipv4.protocol 0x6
	jmp PARSE_LWAFTRPARSER_IPV4PARSER_TCP
	PARSE_LWAFTRPARSER_IPV4PARSER_IPV4_PAYLOAD_0 :	mov h.spill7.tmpMask_0_751 h.spill0.MainParserT_parser_tmp_11_155
	and h.spill7.tmpMask_0_751 0x1FFF
	jmpneq PARSE_LWAFTRPARSER_IPV4PARSER_IPV4_PAYLOAD_1 h.spill7.tmpMask_0_751 0x0
	jmpneq PARSE_LWAFTRPARSER_IPV4PARSER_IPV4_PAYLOAD_1 h.ipv4.protocol 0x11
	jmp PARSE_LWAFTRPARSER_IPV4PARSER_PORTS
	PARSE_LWAFTRPARSER_IPV4PARSER_IPV4_PAYLOAD_1 :	mov h.spill7.tmpMask_1_752 h.spill0.MainParserT_parser_tmp_11_155
	and h.spill7.tmpMask_1_752 0x1FFF
	jmpneq PARSE_LWAFTRPARSER_IPV4PARSER_IPV4_PAYLOAD_2 h.spill7.tmpMask_1_752 0x0
	jmpneq PARSE_LWAFTRPARSER_IPV4PARSER_IPV4_PAYLOAD_2 h.ipv4.protocol 0x1
	jmp PARSE_LWAFTRPARSER_IPV4PARSER_ICMP
	PARSE_LWAFTRPARSER_IPV4PARSER_IPV4_PAYLOAD_2 :	mov h.spill7.tmpMask_2_753 h.spill0.MainParserT_parser_tmp_11_155
	and h.spill7.tmpMask_2_753 0x1FFF
	jmpneq PARSE_LWAFTRPARSER_IPV4PARSER_IPV4_PAYLOAD_3 h.spill7.tmpMask_2_753 0x0
	jmpneq PARSE_LWAFTRPARSER_IPV4PARSER_IPV4_PAYLOAD_3 h.ipv4.protocol 0x88
	jmp PARSE_LWAFTRPARSER_IPV4PARSER_PORTS
	PARSE_LWAFTRPARSER_IPV4PARSER_IPV4_PAYLOAD_3 :	mov h.spill7.tmpMask_3_754 h.spill0.MainParserT_parser_tmp_11_155
	and h.spill7.tmpMask_3_754 0x1FFF
	jmpneq PARSE_LWAFTRPARSER_IPV4PARSER_IPV4_PAYLOAD_4 h.spill7.tmpMask_3_754 0x0
	jmpneq PARSE_LWAFTRPARSER_IPV4PARSER_IPV4_PAYLOAD_4 h.ipv4.protocol 0x84
	jmp PARSE_LWAFTRPARSER_IPV4PARSER_PORTS
	PARSE_LWAFTRPARSER_IPV4PARSER_IPV4_PAYLOAD_4 :	mov h.spill7.tmpMask_4_755 h.spill0.MainParserT_parser_tmp_11_155
	and h.spill7.tmpMask_4_755 0x1FFF
	jmpneq PARSE_FRAME_0 h.spill7.tmpMask_4_755 0x0
	jmpneq PARSE_FRAME_0 h.ipv4.protocol 0x21
	jmp PARSE_LWAFTRPARSER_IPV4PARSER_PORTS
	jmp PARSE_FRAME_0
	PARSE_LWAFTRPARSER_IPV4PARSER_TCP :	extract h.transport
	extract h.tcp
	mov m.local_metadata__parsed_has_ports5 0x1
	mov m.local_metadata__parsed_src_port6 h.transport.src_port
	mov m.local_metadata__parsed_dst_port7 h.transport.dst_port
	mov h.spill7.tmpMask_5_756 h.tcp.offset_and_flags
	and h.spill7.tmpMask_5_756 0x8002
	jmpeq PARSE_LWAFTRPARSER_IPV4PARSER_TCP_OPTION h.spill7.tmpMask_5_756 0x8002
	mov h.spill7.tmpMask_6_757 h.tcp.offset_and_flags
	and h.spill7.tmpMask_6_757 0xE002
	jmpeq PARSE_LWAFTRPARSER_IPV4PARSER_TCP_OPTION h.spill7.tmpMask_6_757 0x6002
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
	PARSE_FRAME_0 :	mov h.spill4.MainControlT_tmp_481_500 m.pna_main_input_metadata_input_port
	and h.spill4.MainControlT_tmp_481_500 0xFFFF
	mov h.spill4.MainControlT_tmp_482_501 h.spill4.MainControlT_tmp_481_500
	and h.spill4.MainControlT_tmp_482_501 0xFFFF
	mov h.spill4.MainControlT_tmp_483_502 h.spill4.MainControlT_tmp_482_501
	and h.spill4.MainControlT_tmp_483_502 0xFFFF
	mov m.local_metadata__target_ingress_port14 h.spill4.MainControlT_tmp_483_502
	recircid m.pna_main_input_metadata_pass
	jmpeq LABEL_END m.pna_main_input_metadata_pass 0x0
	mov m.local_metadata__target_ingress_port14 0x1FE
	LABEL_END :	mov h.spill7.MainControlT_length_724 0xE
	jmpnv LABEL_FALSE_0 h.ipv6
	mov h.spill7.MainControlT_length_724 h.ipv6.payload_length
	add h.spill7.MainControlT_length_724 0x36
	jmp LABEL_END_0
	LABEL_FALSE_0 :	jmpnv LABEL_FALSE_1 h.ipv4
	mov h.spill7.MainControlT_length_724 h.ipv4.total_length
	add h.spill7.MainControlT_length_724 0xE
	jmp LABEL_END_0
	LABEL_FALSE_1 :	jmpnv LABEL_END_0 h.arp
	mov h.spill7.MainControlT_length_724 0x2A
	LABEL_END_0 :	jmpnv LABEL_FALSE_3 h.vlan
	add h.spill7.MainControlT_length_724 0x4
	jmp LABEL_END_3
	LABEL_FALSE_3 :	jmpnv LABEL_END_3 h.reentry
	add h.spill7.MainControlT_length_724 0xE
	LABEL_END_3 :	mov m.local_metadata__target_frame_length18 h.spill7.MainControlT_length_724
	mov h.spill7.MainControlT_old_ttl_and_tos_725 0x0
	jmpnv LABEL_END_5 h.ipv4
	mov h.spill4.MainControlT_tmp_485_503 h.ipv4.ttl
	shl h.spill4.MainControlT_tmp_485_503 0x8
	mov h.spill4.MainControlT_tmp_487_504 h.ipv4.tos
	and h.spill4.MainControlT_tmp_487_504 0xFF
	mov h.spill7.MainControlT_old_ttl_and_tos_725 h.spill4.MainControlT_tmp_485_503
	or h.spill7.MainControlT_old_ttl_and_tos_725 h.spill4.MainControlT_tmp_487_504
	LABEL_END_5 :	mov h.spill7.MainControlT_old_mss_726 0x0
	jmpnv LABEL_END_6 h.tcp_option
	mov h.spill7.MainControlT_old_mss_726 h.tcp_option.value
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
	mov h.spill7.MainControlT_by_732 0x0
	jmpgt LABEL_TRUE_8 h.ipv6.payload_length m.local_metadata__parsed_ipv6_options_length10
	jmp LABEL_END_11
	LABEL_TRUE_8 :	mov h.spill7.MainControlT_by_732 h.ipv6.payload_length
	sub h.spill7.MainControlT_by_732 m.local_metadata__parsed_ipv6_options_length10
	LABEL_END_11 :	mov m.local_metadata__facts_inner_room41 h.spill7.MainControlT_by_732
	mov h.spill0.MainControlT_tmp_0_159 h.ipv4.flags_fragment
	and h.spill0.MainControlT_tmp_0_159 0x3FFF
	mov h.spill0.MainControlT_tmp_1_160 h.spill0.MainControlT_tmp_0_159
	and h.spill0.MainControlT_tmp_1_160 0x3FFF
	jmpneq LABEL_END_10 m.local_metadata__parsed_has_ipv64 0x0
	jmpeq LABEL_END_10 h.spill0.MainControlT_tmp_1_160 0x0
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
	LABEL_TRUE_12 :	mov h.spill0.MainControlT_tmp_3_161 m.local_metadata__parsed_ipv6_payload13
	shr h.spill0.MainControlT_tmp_3_161 0x18
	mov h.spill0.MainControlT_tmp_4_162 h.spill0.MainControlT_tmp_3_161
	and h.spill0.MainControlT_tmp_4_162 0xFF
	mov h.spill0.MainControlT_tmp_5_163 h.spill0.MainControlT_tmp_4_162
	and h.spill0.MainControlT_tmp_5_163 0xFF
	mov h.spill0.MainControlT_tmp_7_164 m.local_metadata__parsed_ipv6_payload13
	shr h.spill0.MainControlT_tmp_7_164 0x18
	mov h.spill0.MainControlT_tmp_8_165 h.spill0.MainControlT_tmp_7_164
	and h.spill0.MainControlT_tmp_8_165 0xFF
	mov h.spill0.MainControlT_tmp_9_166 h.spill0.MainControlT_tmp_8_165
	and h.spill0.MainControlT_tmp_9_166 0xFF
	mov h.spill0.MainControlT_tmp_11_167 m.local_metadata__parsed_ipv6_payload13
	shr h.spill0.MainControlT_tmp_11_167 0x18
	mov h.spill0.MainControlT_tmp_12_168 h.spill0.MainControlT_tmp_11_167
	and h.spill0.MainControlT_tmp_12_168 0xFF
	mov h.spill0.MainControlT_tmp_13_169 h.spill0.MainControlT_tmp_12_168
	and h.spill0.MainControlT_tmp_13_169 0xFF
	mov h.spill0.MainControlT_tmp_15_170 m.local_metadata__parsed_ipv6_payload13
	shr h.spill0.MainControlT_tmp_15_170 0x18
	mov h.spill0.MainControlT_tmp_16_171 h.spill0.MainControlT_tmp_15_170
	and h.spill0.MainControlT_tmp_16_171 0xFF
	mov h.spill0.MainControlT_tmp_17_172 h.spill0.MainControlT_tmp_16_171
	and h.spill0.MainControlT_tmp_17_172 0xFF
	jmpeq LABEL_TRUE_13 h.spill0.MainControlT_tmp_5_163 0x2C
	jmpeq LABEL_TRUE_13 h.spill0.MainControlT_tmp_9_166 0x0
	jmpeq LABEL_TRUE_13 h.spill0.MainControlT_tmp_13_169 0x2B
	jmpeq LABEL_TRUE_13 h.spill0.MainControlT_tmp_17_172 0x3C
	jmp LABEL_END_10
	LABEL_TRUE_13 :	mov m.local_metadata__facts_fragment36 0x1
	LABEL_END_10 :	jmpneq LABEL_END_17 m.local_metadata__settings_check_mac28 0x1
	jmpeq LABEL_END_17 m.local_metadata__parsed_side0 0x2
	mov h.spill1.MainControlT_tmp_33_183 h.ethernet.dst
	shr h.spill1.MainControlT_tmp_33_183 0x28
	mov h.spill1.MainControlT_tmp_34_184 h.spill1.MainControlT_tmp_33_183
	and h.spill1.MainControlT_tmp_34_184 0x1
	mov h.spill1.MainControlT_tmp_35_185 h.spill1.MainControlT_tmp_34_184
	and h.spill1.MainControlT_tmp_35_185 0x1
	jmpneq LABEL_FALSE_15 h.spill1.MainControlT_tmp_35_185 0x1
	mov m.local_metadata__facts_group_mac38 0x1
	jmp LABEL_END_17
	LABEL_FALSE_15 :	mov h.spill1.MainControlT_tmp_25_177 h.ethernet.dst
	shr h.spill1.MainControlT_tmp_25_177 0x20
	mov h.spill1.MainControlT_tmp_26_178 h.spill1.MainControlT_tmp_25_177
	and h.spill1.MainControlT_tmp_26_178 0xFFFF
	mov h.spill1.MainControlT_tmp_27_179 h.spill1.MainControlT_tmp_26_178
	and h.spill1.MainControlT_tmp_27_179 0xFFFF
	mov h.spill1.MainControlT_tmp_29_180 m.local_metadata__settings_mac29
	shr h.spill1.MainControlT_tmp_29_180 0x20
	mov h.spill1.MainControlT_tmp_30_181 h.spill1.MainControlT_tmp_29_180
	and h.spill1.MainControlT_tmp_30_181 0xFFFF
	mov h.spill1.MainControlT_tmp_31_182 h.spill1.MainControlT_tmp_30_181
	and h.spill1.MainControlT_tmp_31_182 0xFFFF
	jmpeq LABEL_FALSE_16 h.spill1.MainControlT_tmp_27_179 h.spill1.MainControlT_tmp_31_182
	mov m.local_metadata__facts_other_mac37 0x1
	jmp LABEL_END_17
	LABEL_FALSE_16 :	mov h.spill1.MainControlT_tmp_19_173 h.ethernet.dst
	and h.spill1.MainControlT_tmp_19_173 0xFFFFFFFF
	mov h.spill1.MainControlT_tmp_20_174 h.spill1.MainControlT_tmp_19_173
	and h.spill1.MainControlT_tmp_20_174 0xFFFFFFFF
	mov h.spill1.MainControlT_tmp_22_175 m.local_metadata__settings_mac29
	and h.spill1.MainControlT_tmp_22_175 0xFFFFFFFF
	mov h.spill1.MainControlT_tmp_23_176 h.spill1.MainControlT_tmp_22_175
	and h.spill1.MainControlT_tmp_23_176 0xFFFFFFFF
	jmpeq LABEL_END_17 h.spill1.MainControlT_tmp_20_174 h.spill1.MainControlT_tmp_23_176
	mov m.local_metadata__facts_other_mac37 0x1
	LABEL_END_17 :	jmpnv LABEL_END_21 h.ipv4
	jmpneq LABEL_END_22 m.local_metadata__settings_verify_ipv4_checksum24 0x1
	mov h.spill4.MainControlT_tmp_488_505 h.ipv4.version_ihl
	shr h.spill4.MainControlT_tmp_488_505 0x4
	mov h.spill4.MainControlT_tmp_489_506 h.spill4.MainControlT_tmp_488_505
	and h.spill4.MainControlT_tmp_489_506 0xF
	mov h.spill4.MainControlT_tmp_490_507 h.spill4.MainControlT_tmp_489_506
	and h.spill4.MainControlT_tmp_490_507 0xF
	mov h.spill4.MainControlT_tmp_493_508 h.spill4.MainControlT_tmp_490_507
	shl h.spill4.MainControlT_tmp_493_508 0x4
	mov h.spill4.MainControlT_tmp_494_509 h.ipv4.version_ihl
	and h.spill4.MainControlT_tmp_494_509 0xF
	mov h.spill4.MainControlT_tmp_495_510 h.spill4.MainControlT_tmp_494_509
	and h.spill4.MainControlT_tmp_495_510 0xF
	mov h.spill4.MainControlT_tmp_498_511 h.spill4.MainControlT_tmp_495_510
	and h.spill4.MainControlT_tmp_498_511 0xF
	mov h.spill4.MainControlT_tmp_499_512 h.spill4.MainControlT_tmp_493_508
	or h.spill4.MainControlT_tmp_499_512 h.spill4.MainControlT_tmp_498_511
	mov h.spill4.MainControlT_tmp_501_513 h.spill4.MainControlT_tmp_499_512
	shl h.spill4.MainControlT_tmp_501_513 0x8
	mov h.spill4.MainControlT_tmp_503_514 h.ipv4.tos
	and h.spill4.MainControlT_tmp_503_514 0xFF
	mov h.spill4.MainControlT_tmp_504_515 h.spill4.MainControlT_tmp_501_513
	or h.spill4.MainControlT_tmp_504_515 h.spill4.MainControlT_tmp_503_514
	mov h.spill4.MainControlT_tmp_507_516 h.spill4.MainControlT_tmp_504_515
	add h.spill4.MainControlT_tmp_507_516 h.ipv4.total_length
	mov h.spill4.MainControlT_tmp_509_517 h.spill4.MainControlT_tmp_507_516
	add h.spill4.MainControlT_tmp_509_517 h.ipv4.identification
	mov h.spill4.MainControlT_tmp_510_518 h.ipv4.flags_fragment
	shr h.spill4.MainControlT_tmp_510_518 0xE
	mov h.spill4.MainControlT_tmp_511_519 h.spill4.MainControlT_tmp_510_518
	and h.spill4.MainControlT_tmp_511_519 0x3
	mov h.spill4.MainControlT_tmp_512_520 h.spill4.MainControlT_tmp_511_519
	and h.spill4.MainControlT_tmp_512_520 0x3
	mov h.spill4.MainControlT_tmp_515_521 h.spill4.MainControlT_tmp_512_520
	shl h.spill4.MainControlT_tmp_515_521 0xE
	mov h.spill4.MainControlT_tmp_516_522 h.ipv4.flags_fragment
	and h.spill4.MainControlT_tmp_516_522 0x3FFF
	mov h.spill4.MainControlT_tmp_517_523 h.spill4.MainControlT_tmp_516_522
	and h.spill4.MainControlT_tmp_517_523 0x3FFF
	mov h.spill4.MainControlT_tmp_520_524 h.spill4.MainControlT_tmp_517_523
	and h.spill4.MainControlT_tmp_520_524 0x3FFF
	mov h.spill4.MainControlT_tmp_521_525 h.spill4.MainControlT_tmp_515_521
	or h.spill4.MainControlT_tmp_521_525 h.spill4.MainControlT_tmp_520_524
	mov h.spill4.MainControlT_tmp_523_526 h.spill4.MainControlT_tmp_509_517
	add h.spill4.MainControlT_tmp_523_526 h.spill4.MainControlT_tmp_521_525
	mov h.spill4.MainControlT_tmp_525_527 h.ipv4.ttl
	shl h.spill4.MainControlT_tmp_525_527 0x8
	mov h.spill4.MainControlT_tmp_527_528 h.ipv4.protocol
	and h.spill4.MainControlT_tmp_527_528 0xFF
	mov h.spill4.MainControlT_tmp_528_529 h.spill4.MainControlT_tmp_525_527
	or h.spill4.MainControlT_tmp_528_529 h.spill4.MainControlT_tmp_527_528
	mov h.spill4.MainControlT_tmp_530_530 h.spill4.MainControlT_tmp_523_526
	add h.spill4.MainControlT_tmp_530_530 h.spill4.MainControlT_tmp_528_529
	mov h.spill4.MainControlT_tmp_532_531 h.spill4.MainControlT_tmp_530_530
	add h.spill4.MainControlT_tmp_532_531 h.ipv4.checksum
	mov h.spill4.MainControlT_tmp_534_532 h.spill4.MainControlT_tmp_532_531
	add h.spill4.MainControlT_tmp_534_532 h.ipv4.src
	mov h.spill7.aftrIngress_Facts_VerifyIpv4Checksum_sum_727 h.spill4.MainControlT_tmp_534_532
	add h.spill7.aftrIngress_Facts_VerifyIpv4Checksum_sum_727 h.ipv4.dst
	jmpnv LABEL_END_23 h.options_4
	mov h.spill4.MainControlT_tmp_536_533 h.ipv4.version_ihl
	shr h.spill4.MainControlT_tmp_536_533 0x4
	mov h.spill4.MainControlT_tmp_537_534 h.spill4.MainControlT_tmp_536_533
	and h.spill4.MainControlT_tmp_537_534 0xF
	mov h.spill4.MainControlT_tmp_538_535 h.spill4.MainControlT_tmp_537_534
	and h.spill4.MainControlT_tmp_538_535 0xF
	mov h.spill4.MainControlT_tmp_541_536 h.spill4.MainControlT_tmp_538_535
	shl h.spill4.MainControlT_tmp_541_536 0x4
	mov h.spill4.MainControlT_tmp_542_537 h.ipv4.version_ihl
	and h.spill4.MainControlT_tmp_542_537 0xF
	mov h.spill4.MainControlT_tmp_543_538 h.spill4.MainControlT_tmp_542_537
	and h.spill4.MainControlT_tmp_543_538 0xF
	mov h.spill4.MainControlT_tmp_546_539 h.spill4.MainControlT_tmp_543_538
	and h.spill4.MainControlT_tmp_546_539 0xF
	mov h.spill4.MainControlT_tmp_547_540 h.spill4.MainControlT_tmp_541_536
	or h.spill4.MainControlT_tmp_547_540 h.spill4.MainControlT_tmp_546_539
	mov h.spill4.MainControlT_tmp_549_541 h.spill4.MainControlT_tmp_547_540
	shl h.spill4.MainControlT_tmp_549_541 0x8
	mov h.spill4.MainControlT_tmp_551_542 h.ipv4.tos
	and h.spill4.MainControlT_tmp_551_542 0xFF
	mov h.spill4.MainControlT_tmp_552_543 h.spill4.MainControlT_tmp_549_541
	or h.spill4.MainControlT_tmp_552_543 h.spill4.MainControlT_tmp_551_542
	mov h.spill4.MainControlT_tmp_555_544 h.spill4.MainControlT_tmp_552_543
	add h.spill4.MainControlT_tmp_555_544 h.ipv4.total_length
	mov h.spill4.MainControlT_tmp_557_545 h.spill4.MainControlT_tmp_555_544
	add h.spill4.MainControlT_tmp_557_545 h.ipv4.identification
	mov h.spill4.MainControlT_tmp_558_546 h.ipv4.flags_fragment
	shr h.spill4.MainControlT_tmp_558_546 0xE
	mov h.spill4.MainControlT_tmp_559_547 h.spill4.MainControlT_tmp_558_546
	and h.spill4.MainControlT_tmp_559_547 0x3
	mov h.spill4.MainControlT_tmp_560_548 h.spill4.MainControlT_tmp_559_547
	and h.spill4.MainControlT_tmp_560_548 0x3
	mov h.spill4.MainControlT_tmp_563_549 h.spill4.MainControlT_tmp_560_548
	shl h.spill4.MainControlT_tmp_563_549 0xE
	mov h.spill4.MainControlT_tmp_564_550 h.ipv4.flags_fragment
	and h.spill4.MainControlT_tmp_564_550 0x3FFF
	mov h.spill4.MainControlT_tmp_565_551 h.spill4.MainControlT_tmp_564_550
	and h.spill4.MainControlT_tmp_565_551 0x3FFF
	mov h.spill4.MainControlT_tmp_568_552 h.spill4.MainControlT_tmp_565_551
	and h.spill4.MainControlT_tmp_568_552 0x3FFF
	mov h.spill4.MainControlT_tmp_569_553 h.spill4.MainControlT_tmp_563_549
	or h.spill4.MainControlT_tmp_569_553 h.spill4.MainControlT_tmp_568_552
	mov h.spill4.MainControlT_tmp_571_554 h.spill4.MainControlT_tmp_557_545
	add h.spill4.MainControlT_tmp_571_554 h.spill4.MainControlT_tmp_569_553
	mov h.spill4.MainControlT_tmp_573_555 h.ipv4.ttl
	shl h.spill4.MainControlT_tmp_573_555 0x8
	mov h.spill4.MainControlT_tmp_575_556 h.ipv4.protocol
	and h.spill4.MainControlT_tmp_575_556 0xFF
	mov h.spill4.MainControlT_tmp_576_557 h.spill4.MainControlT_tmp_573_555
	or h.spill4.MainControlT_tmp_576_557 h.spill4.MainControlT_tmp_575_556
	mov h.spill4.MainControlT_tmp_578_558 h.spill4.MainControlT_tmp_571_554
	add h.spill4.MainControlT_tmp_578_558 h.spill4.MainControlT_tmp_576_557
	mov h.spill4.MainControlT_tmp_580_559 h.spill4.MainControlT_tmp_578_558
	add h.spill4.MainControlT_tmp_580_559 h.ipv4.checksum
	mov h.spill5.MainControlT_tmp_582_560 h.spill4.MainControlT_tmp_580_559
	add h.spill5.MainControlT_tmp_582_560 h.ipv4.src
	mov h.spill5.MainControlT_tmp_584_561 h.spill5.MainControlT_tmp_582_560
	add h.spill5.MainControlT_tmp_584_561 h.ipv4.dst
	mov h.spill7.aftrIngress_Facts_VerifyIpv4Checksum_sum_727 h.spill5.MainControlT_tmp_584_561
	add h.spill7.aftrIngress_Facts_VerifyIpv4Checksum_sum_727 h.options_4.a
	LABEL_END_23 :	jmpnv LABEL_END_24 h.options_8
	mov h.spill5.MainControlT_tmp_587_562 h.spill7.aftrIngress_Facts_VerifyIpv4Checksum_sum_727
	add h.spill5.MainControlT_tmp_587_562 h.options_8.a
	mov h.spill7.aftrIngress_Facts_VerifyIpv4Checksum_sum_727 h.spill5.MainControlT_tmp_587_562
	add h.spill7.aftrIngress_Facts_VerifyIpv4Checksum_sum_727 h.options_8.b
	LABEL_END_24 :	jmpnv LABEL_END_25 h.options_16
	mov h.spill5.MainControlT_tmp_591_563 h.options_16.a
	add h.spill5.MainControlT_tmp_591_563 h.options_16.b
	mov h.spill5.MainControlT_tmp_593_564 h.spill5.MainControlT_tmp_591_563
	add h.spill5.MainControlT_tmp_593_564 h.options_16.c
	mov h.spill5.MainControlT_tmp_595_565 h.spill5.MainControlT_tmp_593_564
	add h.spill5.MainControlT_tmp_595_565 h.options_16.d
	add h.spill7.aftrIngress_Facts_VerifyIpv4Checksum_sum_727 h.spill5.MainControlT_tmp_595_565
	LABEL_END_25 :	jmpnv LABEL_END_26 h.options_32
	mov h.spill5.MainControlT_tmp_598_566 h.options_32.a
	add h.spill5.MainControlT_tmp_598_566 h.options_32.b
	mov h.spill5.MainControlT_tmp_600_567 h.spill5.MainControlT_tmp_598_566
	add h.spill5.MainControlT_tmp_600_567 h.options_32.c
	mov h.spill5.MainControlT_tmp_602_568 h.spill5.MainControlT_tmp_600_567
	add h.spill5.MainControlT_tmp_602_568 h.options_32.d
	add h.spill7.aftrIngress_Facts_VerifyIpv4Checksum_sum_727 h.spill5.MainControlT_tmp_602_568
	LABEL_END_26 :	jmpgt LABEL_TRUE_24 h.spill7.aftrIngress_Facts_VerifyIpv4Checksum_sum_727 0xFFFF
	jmp LABEL_END_27
	LABEL_TRUE_24 :	mov h.spill5.MainControlT_tmp_603_569 h.spill7.aftrIngress_Facts_VerifyIpv4Checksum_sum_727
	and h.spill5.MainControlT_tmp_603_569 0xFFFF
	mov h.spill5.MainControlT_tmp_604_570 h.spill7.aftrIngress_Facts_VerifyIpv4Checksum_sum_727
	shr h.spill5.MainControlT_tmp_604_570 0x10
	mov h.spill7.aftrIngress_Facts_VerifyIpv4Checksum_sum_727 h.spill5.MainControlT_tmp_603_569
	add h.spill7.aftrIngress_Facts_VerifyIpv4Checksum_sum_727 h.spill5.MainControlT_tmp_604_570
	LABEL_END_27 :	jmpgt LABEL_TRUE_25 h.spill7.aftrIngress_Facts_VerifyIpv4Checksum_sum_727 0xFFFF
	jmp LABEL_END_28
	LABEL_TRUE_25 :	mov h.spill5.MainControlT_tmp_605_571 h.spill7.aftrIngress_Facts_VerifyIpv4Checksum_sum_727
	and h.spill5.MainControlT_tmp_605_571 0xFFFF
	mov h.spill5.MainControlT_tmp_606_572 h.spill7.aftrIngress_Facts_VerifyIpv4Checksum_sum_727
	shr h.spill5.MainControlT_tmp_606_572 0x10
	mov h.spill7.aftrIngress_Facts_VerifyIpv4Checksum_sum_727 h.spill5.MainControlT_tmp_605_571
	add h.spill7.aftrIngress_Facts_VerifyIpv4Checksum_sum_727 h.spill5.MainControlT_tmp_606_572
	LABEL_END_28 :	jmpgt LABEL_TRUE_26 h.spill7.aftrIngress_Facts_VerifyIpv4Checksum_sum_727 0xFFFF
	jmp LABEL_END_29
	LABEL_TRUE_26 :	mov h.spill5.MainControlT_tmp_607_573 h.spill7.aftrIngress_Facts_VerifyIpv4Checksum_sum_727
	and h.spill5.MainControlT_tmp_607_573 0xFFFF
	mov h.spill5.MainControlT_tmp_608_574 h.spill7.aftrIngress_Facts_VerifyIpv4Checksum_sum_727
	shr h.spill5.MainControlT_tmp_608_574 0x10
	mov h.spill7.aftrIngress_Facts_VerifyIpv4Checksum_sum_727 h.spill5.MainControlT_tmp_607_573
	add h.spill7.aftrIngress_Facts_VerifyIpv4Checksum_sum_727 h.spill5.MainControlT_tmp_608_574
	LABEL_END_29 :	jmpeq LABEL_END_22 h.spill7.aftrIngress_Facts_VerifyIpv4Checksum_sum_727 0xFFFF
	mov m.local_metadata__target_ipv4_checksum_bad16 0x1
	LABEL_END_22 :	mov h.spill7.MainControlT_by_0_733 0x0
	jmpgt LABEL_TRUE_28 m.local_metadata__facts_parsed_length40 h.ipv4.total_length
	jmp LABEL_END_31
	LABEL_TRUE_28 :	mov h.spill7.MainControlT_by_0_733 m.local_metadata__facts_parsed_length40
	sub h.spill7.MainControlT_by_0_733 h.ipv4.total_length
	LABEL_END_31 :	mov m.local_metadata__facts_missing42 h.spill7.MainControlT_by_0_733
	mov h.spill7.MainControlT_by_1_734 0x0
	jmpgt LABEL_TRUE_29 h.ipv4.total_length m.local_metadata__settings_max_length31
	jmp LABEL_END_32
	LABEL_TRUE_29 :	mov h.spill7.MainControlT_by_1_734 h.ipv4.total_length
	sub h.spill7.MainControlT_by_1_734 m.local_metadata__settings_max_length31
	LABEL_END_32 :	mov m.local_metadata__facts_over_mtu44 h.spill7.MainControlT_by_1_734
	jmpnv LABEL_END_21 h.ipv6
	mov h.spill7.MainControlT_by_2_735 0x0
	jmpgt LABEL_TRUE_31 h.ipv4.total_length m.local_metadata__facts_inner_room41
	jmp LABEL_END_34
	LABEL_TRUE_31 :	mov h.spill7.MainControlT_by_2_735 h.ipv4.total_length
	sub h.spill7.MainControlT_by_2_735 m.local_metadata__facts_inner_room41
	LABEL_END_34 :	mov m.local_metadata__facts_overhang43 h.spill7.MainControlT_by_2_735
	LABEL_END_21 :	jmpneq LABEL_END_35 m.local_metadata__parsed_ipv4_dst12 m.local_metadata__settings_own_ipv430
	mov m.local_metadata__facts_to_us39 0x1
	LABEL_END_35 :	jmpnv LABEL_END_36 h.tcp_option
	jmpneq LABEL_END_36 h.tcp_option.kind_and_length 0x204
	mov h.spill7.MainControlT_by_3_736 0x0
	jmpgt LABEL_TRUE_34 h.tcp_option.value m.local_metadata__settings_max_mss32
	jmp LABEL_END_37
	LABEL_TRUE_34 :	mov h.spill7.MainControlT_by_3_736 h.tcp_option.value
	sub h.spill7.MainControlT_by_3_736 m.local_metadata__settings_max_mss32
	LABEL_END_37 :	mov m.local_metadata__facts_over_mss45 h.spill7.MainControlT_by_3_736
	LABEL_END_36 :	jmpneq LABEL_END_38 m.local_metadata__parsed_has_ipv64 0x0
	jmpneq LABEL_END_38 m.local_metadata__settings_hash_flow_label27 0x1
	mov m.MainControlT_tmp_849 h.ipv4.src
	mov m.MainControlT_tmp_850 h.ipv4.dst
	mov m.MainControlT_tmp_851 h.ipv4.protocol
	mov m.MainControlT_tmp_852 m.local_metadata__parsed_src_port6
	mov m.MainControlT_tmp_853 m.local_metadata__parsed_dst_port7
	hash crc32 m.MainControlT_LwaftrIngress_Facts_HashFlow_hashed  m.MainControlT_tmp_849 m.MainControlT_tmp_853
	mov h.spill5.MainControlT_tmp_609_575 m.MainControlT_LwaftrIngress_Facts_HashFlow_hashed
	and h.spill5.MainControlT_tmp_609_575 0xFFFFF
	mov h.spill5.MainControlT_tmp_610_576 h.spill5.MainControlT_tmp_609_575
	and h.spill5.MainControlT_tmp_610_576 0xFFFFF
	mov m.local_metadata__settings_flow_label33 h.spill5.MainControlT_tmp_610_576
	LABEL_END_38 :	jmpneq LABEL_END_39 m.local_metadata__parsed_has_ipv64 0x0
	mov h.spill5.MainControlT_tmp_612_577 h.ipv4.tos
	shl h.spill5.MainControlT_tmp_612_577 0x14
	mov h.spill5.MainControlT_tmp_613_578 h.spill5.MainControlT_tmp_612_577
	or h.spill5.MainControlT_tmp_613_578 0x60000000
	mov m.local_metadata__facts_ipv6_start46 h.spill5.MainControlT_tmp_613_578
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
	LABEL_FALSE_41 :	mov h.spill1.MainControlT_tmp_45_192 h.transport.src_port
	shr h.spill1.MainControlT_tmp_45_192 0x8
	mov h.spill1.MainControlT_tmp_46_193 h.spill1.MainControlT_tmp_45_192
	and h.spill1.MainControlT_tmp_46_193 0xFF
	mov h.spill1.MainControlT_tmp_47_194 h.spill1.MainControlT_tmp_46_193
	and h.spill1.MainControlT_tmp_47_194 0xFF
	mov h.spill1.MainControlT_tmp_49_195 h.transport.src_port
	shr h.spill1.MainControlT_tmp_49_195 0x8
	mov h.spill1.MainControlT_tmp_50_196 h.spill1.MainControlT_tmp_49_195
	and h.spill1.MainControlT_tmp_50_196 0xFF
	mov h.spill1.MainControlT_tmp_51_197 h.spill1.MainControlT_tmp_50_196
	and h.spill1.MainControlT_tmp_51_197 0xFF
	jmpnv LABEL_END_42 h.transport
	jmpeq LABEL_TRUE_42 h.spill1.MainControlT_tmp_47_194 0x8
	jmpeq LABEL_TRUE_42 h.spill1.MainControlT_tmp_51_197 0x0
	jmp LABEL_END_42
	LABEL_TRUE_42 :	mov h.spill1.MainControlT_tmp_37_186 h.transport.src_port
	shr h.spill1.MainControlT_tmp_37_186 0x8
	mov h.spill1.MainControlT_tmp_38_187 h.spill1.MainControlT_tmp_37_186
	and h.spill1.MainControlT_tmp_38_187 0xFF
	mov h.spill1.MainControlT_tmp_39_188 h.spill1.MainControlT_tmp_38_187
	and h.spill1.MainControlT_tmp_39_188 0xFF
	mov h.spill1.MainControlT_tmp_41_189 h.transport.src_port
	shr h.spill1.MainControlT_tmp_41_189 0x8
	mov h.spill1.MainControlT_tmp_42_190 h.spill1.MainControlT_tmp_41_189
	and h.spill1.MainControlT_tmp_42_190 0xFF
	mov h.spill1.MainControlT_tmp_43_191 h.spill1.MainControlT_tmp_42_190
	and h.spill1.MainControlT_tmp_43_191 0xFF
	jmpeq LABEL_TRUE_43 m.local_metadata__settings_echo_by_identifier22 0x1
	jmpneq LABEL_FALSE_43HALF m.local_metadata__parsed_has_ipv64 0x1
	jmpneq LABEL_FALSE_43HALF h.spill1.MainControlT_tmp_39_188 0x8
	jmp LABEL_TRUE_43
	LABEL_FALSE_43HALF :	jmpneq LABEL_FALSE_43 m.local_metadata__parsed_has_ipv64 0x0
	jmpneq LABEL_FALSE_43 h.spill1.MainControlT_tmp_43_191 0x0
	LABEL_TRUE_43 :	mov m.local_metadata__lookup_has_port49 0x1
	mov m.local_metadata__lookup_port48 h.transport.identifier
	jmp LABEL_END_42
	LABEL_FALSE_43 :	mov m.local_metadata__lookup_has_port49 0x1
	LABEL_END_42 :	jmpneq LABEL_FALSE_44 m.local_metadata__lookup_has_port49 0x1
	mov m.local_metadata__lookup_masked_port50 m.local_metadata__lookup_port48
	and m.local_metadata__lookup_masked_port50 m.local_metadata__lookup_port_mask51
	mov h.spill7.MainControlT_by_4_737 0x0
	jmpgt LABEL_TRUE_45 m.local_metadata__lookup_first_port52 m.local_metadata__lookup_port48
	jmp LABEL_END_48
	LABEL_TRUE_45 :	mov h.spill7.MainControlT_by_4_737 m.local_metadata__lookup_first_port52
	sub h.spill7.MainControlT_by_4_737 m.local_metadata__lookup_port48
	LABEL_END_48 :	mov m.local_metadata__lookup_foreign_port53 h.spill7.MainControlT_by_4_737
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
	LABEL_END_49 :	mov h.key5.field0 m.local_metadata__blocklists_hit76
	table _blocklists_0
	jmpeq LABEL_END_50 m.local_metadata__blocklists_tables74 0x0
	jmpneq LABEL_END_50 m.local_metadata__reason64 0x0
	jmpneq LABEL_END_50 m.local_metadata__facts_other_mac37 0x0
	mov h.spill1.MainControlT_tmp_53_198 m.local_metadata__blocklists_tables74
	and h.spill1.MainControlT_tmp_53_198 0x1
	mov h.spill1.MainControlT_tmp_54_199 h.spill1.MainControlT_tmp_53_198
	and h.spill1.MainControlT_tmp_54_199 0x1
	jmpnv LABEL_END_51 h.ipv4
	jmpneq LABEL_END_51 h.spill1.MainControlT_tmp_54_199 0x1
	table _blocked_ipv4_sources_0
	LABEL_END_51 :	mov h.spill1.MainControlT_tmp_56_200 m.local_metadata__blocklists_tables74
	shr h.spill1.MainControlT_tmp_56_200 0x2
	and h.spill1.MainControlT_tmp_56_200 0xF
	mov h.spill1.MainControlT_tmp_57_201 h.spill1.MainControlT_tmp_56_200
	and h.spill1.MainControlT_tmp_57_201 0x1
	mov h.spill1.MainControlT_tmp_58_202 h.spill1.MainControlT_tmp_57_201
	and h.spill1.MainControlT_tmp_58_202 0x1
	jmpnv LABEL_END_52 h.ipv4
	jmpneq LABEL_END_52 h.spill1.MainControlT_tmp_58_202 0x1
	table _blocked_ipv4_destinations_0
	LABEL_END_52 :	mov h.spill1.MainControlT_tmp_68_209 m.local_metadata__parsed_ipv6_payload13
	shr h.spill1.MainControlT_tmp_68_209 0x18
	mov h.spill1.MainControlT_tmp_69_210 h.spill1.MainControlT_tmp_68_209
	and h.spill1.MainControlT_tmp_69_210 0xFF
	mov h.spill1.MainControlT_tmp_70_211 h.spill1.MainControlT_tmp_69_210
	and h.spill1.MainControlT_tmp_70_211 0xFF
	mov h.spill1.MainControlT_tmp_72_212 m.local_metadata__parsed_ipv6_payload13
	shr h.spill1.MainControlT_tmp_72_212 0x18
	mov h.spill1.MainControlT_tmp_73_213 h.spill1.MainControlT_tmp_72_212
	and h.spill1.MainControlT_tmp_73_213 0xFF
	mov h.spill1.MainControlT_tmp_74_214 h.spill1.MainControlT_tmp_73_213
	and h.spill1.MainControlT_tmp_74_214 0xFF
	jmpnv LABEL_FALSE_50 h.ipv6
	jmpneq LABEL_FALSE_50 h.ipv6.next_header 0x3A
	jmpneq LABEL_FALSE_50 h.ipv6.hop_limit 0xFF
	jmpeq LABEL_END_53 h.spill1.MainControlT_tmp_70_211 0x87
	jmpeq LABEL_END_53 h.spill1.MainControlT_tmp_74_214 0x88
	LABEL_FALSE_50 :	jmpnv LABEL_END_53 h.ipv6
	mov h.spill1.MainControlT_tmp_60_203 m.local_metadata__blocklists_tables74
	shr h.spill1.MainControlT_tmp_60_203 0x1
	and h.spill1.MainControlT_tmp_60_203 0xF
	mov h.spill1.MainControlT_tmp_61_204 h.spill1.MainControlT_tmp_60_203
	and h.spill1.MainControlT_tmp_61_204 0x1
	mov h.spill1.MainControlT_tmp_62_205 h.spill1.MainControlT_tmp_61_204
	and h.spill1.MainControlT_tmp_62_205 0x1
	jmpneq LABEL_END_55 h.spill1.MainControlT_tmp_62_205 0x1
	table _blocked_ipv6_sources_0
	LABEL_END_55 :	mov h.spill1.MainControlT_tmp_64_206 m.local_metadata__blocklists_tables74
	shr h.spill1.MainControlT_tmp_64_206 0x3
	and h.spill1.MainControlT_tmp_64_206 0xF
	mov h.spill1.MainControlT_tmp_65_207 h.spill1.MainControlT_tmp_64_206
	and h.spill1.MainControlT_tmp_65_207 0x1
	mov h.spill1.MainControlT_tmp_66_208 h.spill1.MainControlT_tmp_65_207
	and h.spill1.MainControlT_tmp_66_208 0x1
	jmpneq LABEL_END_53 h.spill1.MainControlT_tmp_66_208 0x1
	table _blocked_ipv6_destinations_0
	LABEL_END_53 :	jmpneq LABEL_END_50 m.local_metadata__blocklists_hit76 0x1
	jmpneq LABEL_FALSE_55 m.local_metadata__blocklists_live73 0x1
	mov m.local_metadata__blocklists_first77 m.local_metadata__blocklists_second78
	and m.local_metadata__blocklists_first77 m.local_metadata__blocklists_enabled72
	jmp LABEL_END_58
	LABEL_FALSE_55 :	and m.local_metadata__blocklists_first77 m.local_metadata__blocklists_enabled72
	LABEL_END_58 :	jmpeq LABEL_END_50 m.local_metadata__blocklists_first77 0x0
	mov h.spill7.trIngress_Blocklists_DiscardListed_lists_729 m.local_metadata__blocklists_first77
	mov m.local_metadata__reason64 0x2D
	mov h.spill2.MainControlT_tmp_241_329 h.spill7.trIngress_Blocklists_DiscardListed_lists_729
	and h.spill2.MainControlT_tmp_241_329 0x1
	mov h.spill2.MainControlT_tmp_242_330 h.spill2.MainControlT_tmp_241_329
	and h.spill2.MainControlT_tmp_242_330 0x1
	mov h.spill2.MainControlT_tmp_245_331 h.spill2.MainControlT_tmp_242_330
	shl h.spill2.MainControlT_tmp_245_331 0x5
	and h.spill2.MainControlT_tmp_245_331 0x3F
	mov h.spill2.MainControlT_tmp_246_332 h.spill2.MainControlT_tmp_245_331
	or h.spill2.MainControlT_tmp_246_332 0x0
	mov h.spill6.MainControlT_tmp_768_677 m.local_metadata__target_frame_length18
	regadd _blocklist_hits_0 h.spill2.MainControlT_tmp_246_332 1
	mov h.spill2.MainControlT_tmp_247_333 h.spill7.trIngress_Blocklists_DiscardListed_lists_729
	shr h.spill2.MainControlT_tmp_247_333 0x1
	mov h.spill2.MainControlT_tmp_248_334 h.spill2.MainControlT_tmp_247_333
	and h.spill2.MainControlT_tmp_248_334 0x1
	mov h.spill2.MainControlT_tmp_249_335 h.spill2.MainControlT_tmp_248_334
	and h.spill2.MainControlT_tmp_249_335 0x1
	mov h.spill2.MainControlT_tmp_252_336 h.spill2.MainControlT_tmp_249_335
	shl h.spill2.MainControlT_tmp_252_336 0x5
	and h.spill2.MainControlT_tmp_252_336 0x3F
	mov h.spill2.MainControlT_tmp_253_337 h.spill2.MainControlT_tmp_252_336
	or h.spill2.MainControlT_tmp_253_337 0x1
	mov h.spill6.MainControlT_tmp_770_678 m.local_metadata__target_frame_length18
	regadd _blocklist_hits_0 h.spill2.MainControlT_tmp_253_337 1
	mov h.spill2.MainControlT_tmp_254_338 h.spill7.trIngress_Blocklists_DiscardListed_lists_729
	shr h.spill2.MainControlT_tmp_254_338 0x2
	mov h.spill2.MainControlT_tmp_255_339 h.spill2.MainControlT_tmp_254_338
	and h.spill2.MainControlT_tmp_255_339 0x1
	mov h.spill2.MainControlT_tmp_256_340 h.spill2.MainControlT_tmp_255_339
	and h.spill2.MainControlT_tmp_256_340 0x1
	mov h.spill2.MainControlT_tmp_259_341 h.spill2.MainControlT_tmp_256_340
	shl h.spill2.MainControlT_tmp_259_341 0x5
	and h.spill2.MainControlT_tmp_259_341 0x3F
	mov h.spill2.MainControlT_tmp_260_342 h.spill2.MainControlT_tmp_259_341
	or h.spill2.MainControlT_tmp_260_342 0x2
	mov h.spill6.MainControlT_tmp_772_679 m.local_metadata__target_frame_length18
	regadd _blocklist_hits_0 h.spill2.MainControlT_tmp_260_342 1
	mov h.spill2.MainControlT_tmp_261_343 h.spill7.trIngress_Blocklists_DiscardListed_lists_729
	shr h.spill2.MainControlT_tmp_261_343 0x3
	mov h.spill2.MainControlT_tmp_262_344 h.spill2.MainControlT_tmp_261_343
	and h.spill2.MainControlT_tmp_262_344 0x1
	mov h.spill2.MainControlT_tmp_263_345 h.spill2.MainControlT_tmp_262_344
	and h.spill2.MainControlT_tmp_263_345 0x1
	mov h.spill2.MainControlT_tmp_266_346 h.spill2.MainControlT_tmp_263_345
	shl h.spill2.MainControlT_tmp_266_346 0x5
	and h.spill2.MainControlT_tmp_266_346 0x3F
	mov h.spill2.MainControlT_tmp_267_347 h.spill2.MainControlT_tmp_266_346
	or h.spill2.MainControlT_tmp_267_347 0x3
	mov h.spill6.MainControlT_tmp_774_680 m.local_metadata__target_frame_length18
	regadd _blocklist_hits_0 h.spill2.MainControlT_tmp_267_347 1
	mov h.spill2.MainControlT_tmp_268_348 h.spill7.trIngress_Blocklists_DiscardListed_lists_729
	shr h.spill2.MainControlT_tmp_268_348 0x4
	mov h.spill2.MainControlT_tmp_269_349 h.spill2.MainControlT_tmp_268_348
	and h.spill2.MainControlT_tmp_269_349 0x1
	mov h.spill2.MainControlT_tmp_270_350 h.spill2.MainControlT_tmp_269_349
	and h.spill2.MainControlT_tmp_270_350 0x1
	mov h.spill2.MainControlT_tmp_273_351 h.spill2.MainControlT_tmp_270_350
	shl h.spill2.MainControlT_tmp_273_351 0x5
	and h.spill2.MainControlT_tmp_273_351 0x3F
	mov h.spill2.MainControlT_tmp_274_352 h.spill2.MainControlT_tmp_273_351
	or h.spill2.MainControlT_tmp_274_352 0x4
	mov h.spill6.MainControlT_tmp_776_681 m.local_metadata__target_frame_length18
	regadd _blocklist_hits_0 h.spill2.MainControlT_tmp_274_352 1
	mov h.spill2.MainControlT_tmp_275_353 h.spill7.trIngress_Blocklists_DiscardListed_lists_729
	shr h.spill2.MainControlT_tmp_275_353 0x5
	mov h.spill2.MainControlT_tmp_276_354 h.spill2.MainControlT_tmp_275_353
	and h.spill2.MainControlT_tmp_276_354 0x1
	mov h.spill2.MainControlT_tmp_277_355 h.spill2.MainControlT_tmp_276_354
	and h.spill2.MainControlT_tmp_277_355 0x1
	mov h.spill2.MainControlT_tmp_280_356 h.spill2.MainControlT_tmp_277_355
	shl h.spill2.MainControlT_tmp_280_356 0x5
	and h.spill2.MainControlT_tmp_280_356 0x3F
	mov h.spill2.MainControlT_tmp_281_357 h.spill2.MainControlT_tmp_280_356
	or h.spill2.MainControlT_tmp_281_357 0x5
	mov h.spill6.MainControlT_tmp_778_682 m.local_metadata__target_frame_length18
	regadd _blocklist_hits_0 h.spill2.MainControlT_tmp_281_357 1
	mov h.spill2.MainControlT_tmp_282_358 h.spill7.trIngress_Blocklists_DiscardListed_lists_729
	shr h.spill2.MainControlT_tmp_282_358 0x6
	mov h.spill2.MainControlT_tmp_283_359 h.spill2.MainControlT_tmp_282_358
	and h.spill2.MainControlT_tmp_283_359 0x1
	mov h.spill2.MainControlT_tmp_284_360 h.spill2.MainControlT_tmp_283_359
	and h.spill2.MainControlT_tmp_284_360 0x1
	mov h.spill2.MainControlT_tmp_287_361 h.spill2.MainControlT_tmp_284_360
	shl h.spill2.MainControlT_tmp_287_361 0x5
	and h.spill2.MainControlT_tmp_287_361 0x3F
	mov h.spill2.MainControlT_tmp_288_362 h.spill2.MainControlT_tmp_287_361
	or h.spill2.MainControlT_tmp_288_362 0x6
	mov h.spill6.MainControlT_tmp_780_683 m.local_metadata__target_frame_length18
	regadd _blocklist_hits_0 h.spill2.MainControlT_tmp_288_362 1
	mov h.spill2.MainControlT_tmp_289_363 h.spill7.trIngress_Blocklists_DiscardListed_lists_729
	shr h.spill2.MainControlT_tmp_289_363 0x7
	mov h.spill2.MainControlT_tmp_290_364 h.spill2.MainControlT_tmp_289_363
	and h.spill2.MainControlT_tmp_290_364 0x1
	mov h.spill2.MainControlT_tmp_291_365 h.spill2.MainControlT_tmp_290_364
	and h.spill2.MainControlT_tmp_291_365 0x1
	mov h.spill2.MainControlT_tmp_294_366 h.spill2.MainControlT_tmp_291_365
	shl h.spill2.MainControlT_tmp_294_366 0x5
	and h.spill2.MainControlT_tmp_294_366 0x3F
	mov h.spill2.MainControlT_tmp_295_367 h.spill2.MainControlT_tmp_294_366
	or h.spill2.MainControlT_tmp_295_367 0x7
	mov h.spill6.MainControlT_tmp_782_684 m.local_metadata__target_frame_length18
	regadd _blocklist_hits_0 h.spill2.MainControlT_tmp_295_367 1
	mov h.spill2.MainControlT_tmp_296_368 h.spill7.trIngress_Blocklists_DiscardListed_lists_729
	shr h.spill2.MainControlT_tmp_296_368 0x8
	mov h.spill2.MainControlT_tmp_297_369 h.spill2.MainControlT_tmp_296_368
	and h.spill2.MainControlT_tmp_297_369 0x1
	mov h.spill2.MainControlT_tmp_298_370 h.spill2.MainControlT_tmp_297_369
	and h.spill2.MainControlT_tmp_298_370 0x1
	mov h.spill2.MainControlT_tmp_301_371 h.spill2.MainControlT_tmp_298_370
	shl h.spill2.MainControlT_tmp_301_371 0x5
	and h.spill2.MainControlT_tmp_301_371 0x3F
	mov h.spill2.MainControlT_tmp_302_372 h.spill2.MainControlT_tmp_301_371
	or h.spill2.MainControlT_tmp_302_372 0x8
	mov h.spill6.MainControlT_tmp_784_685 m.local_metadata__target_frame_length18
	regadd _blocklist_hits_0 h.spill2.MainControlT_tmp_302_372 1
	mov h.spill2.MainControlT_tmp_303_373 h.spill7.trIngress_Blocklists_DiscardListed_lists_729
	shr h.spill2.MainControlT_tmp_303_373 0x9
	mov h.spill3.MainControlT_tmp_304_374 h.spill2.MainControlT_tmp_303_373
	and h.spill3.MainControlT_tmp_304_374 0x1
	mov h.spill3.MainControlT_tmp_305_375 h.spill3.MainControlT_tmp_304_374
	and h.spill3.MainControlT_tmp_305_375 0x1
	mov h.spill3.MainControlT_tmp_308_376 h.spill3.MainControlT_tmp_305_375
	shl h.spill3.MainControlT_tmp_308_376 0x5
	and h.spill3.MainControlT_tmp_308_376 0x3F
	mov h.spill3.MainControlT_tmp_309_377 h.spill3.MainControlT_tmp_308_376
	or h.spill3.MainControlT_tmp_309_377 0x9
	mov h.spill6.MainControlT_tmp_786_686 m.local_metadata__target_frame_length18
	regadd _blocklist_hits_0 h.spill3.MainControlT_tmp_309_377 1
	mov h.spill3.MainControlT_tmp_310_378 h.spill7.trIngress_Blocklists_DiscardListed_lists_729
	shr h.spill3.MainControlT_tmp_310_378 0xA
	mov h.spill3.MainControlT_tmp_311_379 h.spill3.MainControlT_tmp_310_378
	and h.spill3.MainControlT_tmp_311_379 0x1
	mov h.spill3.MainControlT_tmp_312_380 h.spill3.MainControlT_tmp_311_379
	and h.spill3.MainControlT_tmp_312_380 0x1
	mov h.spill3.MainControlT_tmp_315_381 h.spill3.MainControlT_tmp_312_380
	shl h.spill3.MainControlT_tmp_315_381 0x5
	and h.spill3.MainControlT_tmp_315_381 0x3F
	mov h.spill3.MainControlT_tmp_316_382 h.spill3.MainControlT_tmp_315_381
	or h.spill3.MainControlT_tmp_316_382 0xA
	mov h.spill6.MainControlT_tmp_788_687 m.local_metadata__target_frame_length18
	regadd _blocklist_hits_0 h.spill3.MainControlT_tmp_316_382 1
	mov h.spill3.MainControlT_tmp_317_383 h.spill7.trIngress_Blocklists_DiscardListed_lists_729
	shr h.spill3.MainControlT_tmp_317_383 0xB
	mov h.spill3.MainControlT_tmp_318_384 h.spill3.MainControlT_tmp_317_383
	and h.spill3.MainControlT_tmp_318_384 0x1
	mov h.spill3.MainControlT_tmp_319_385 h.spill3.MainControlT_tmp_318_384
	and h.spill3.MainControlT_tmp_319_385 0x1
	mov h.spill3.MainControlT_tmp_322_386 h.spill3.MainControlT_tmp_319_385
	shl h.spill3.MainControlT_tmp_322_386 0x5
	and h.spill3.MainControlT_tmp_322_386 0x3F
	mov h.spill3.MainControlT_tmp_323_387 h.spill3.MainControlT_tmp_322_386
	or h.spill3.MainControlT_tmp_323_387 0xB
	mov h.spill6.MainControlT_tmp_790_688 m.local_metadata__target_frame_length18
	regadd _blocklist_hits_0 h.spill3.MainControlT_tmp_323_387 1
	mov h.spill3.MainControlT_tmp_324_388 h.spill7.trIngress_Blocklists_DiscardListed_lists_729
	shr h.spill3.MainControlT_tmp_324_388 0xC
	mov h.spill3.MainControlT_tmp_325_389 h.spill3.MainControlT_tmp_324_388
	and h.spill3.MainControlT_tmp_325_389 0x1
	mov h.spill3.MainControlT_tmp_326_390 h.spill3.MainControlT_tmp_325_389
	and h.spill3.MainControlT_tmp_326_390 0x1
	mov h.spill3.MainControlT_tmp_329_391 h.spill3.MainControlT_tmp_326_390
	shl h.spill3.MainControlT_tmp_329_391 0x5
	and h.spill3.MainControlT_tmp_329_391 0x3F
	mov h.spill3.MainControlT_tmp_330_392 h.spill3.MainControlT_tmp_329_391
	or h.spill3.MainControlT_tmp_330_392 0xC
	mov h.spill6.MainControlT_tmp_792_689 m.local_metadata__target_frame_length18
	regadd _blocklist_hits_0 h.spill3.MainControlT_tmp_330_392 1
	mov h.spill3.MainControlT_tmp_331_393 h.spill7.trIngress_Blocklists_DiscardListed_lists_729
	shr h.spill3.MainControlT_tmp_331_393 0xD
	mov h.spill3.MainControlT_tmp_332_394 h.spill3.MainControlT_tmp_331_393
	and h.spill3.MainControlT_tmp_332_394 0x1
	mov h.spill3.MainControlT_tmp_333_395 h.spill3.MainControlT_tmp_332_394
	and h.spill3.MainControlT_tmp_333_395 0x1
	mov h.spill3.MainControlT_tmp_336_396 h.spill3.MainControlT_tmp_333_395
	shl h.spill3.MainControlT_tmp_336_396 0x5
	and h.spill3.MainControlT_tmp_336_396 0x3F
	mov h.spill3.MainControlT_tmp_337_397 h.spill3.MainControlT_tmp_336_396
	or h.spill3.MainControlT_tmp_337_397 0xD
	mov h.spill6.MainControlT_tmp_794_690 m.local_metadata__target_frame_length18
	regadd _blocklist_hits_0 h.spill3.MainControlT_tmp_337_397 1
	mov h.spill3.MainControlT_tmp_338_398 h.spill7.trIngress_Blocklists_DiscardListed_lists_729
	shr h.spill3.MainControlT_tmp_338_398 0xE
	mov h.spill3.MainControlT_tmp_339_399 h.spill3.MainControlT_tmp_338_398
	and h.spill3.MainControlT_tmp_339_399 0x1
	mov h.spill3.MainControlT_tmp_340_400 h.spill3.MainControlT_tmp_339_399
	and h.spill3.MainControlT_tmp_340_400 0x1
	mov h.spill3.MainControlT_tmp_343_401 h.spill3.MainControlT_tmp_340_400
	shl h.spill3.MainControlT_tmp_343_401 0x5
	and h.spill3.MainControlT_tmp_343_401 0x3F
	mov h.spill3.MainControlT_tmp_344_402 h.spill3.MainControlT_tmp_343_401
	or h.spill3.MainControlT_tmp_344_402 0xE
	mov h.spill6.MainControlT_tmp_796_691 m.local_metadata__target_frame_length18
	regadd _blocklist_hits_0 h.spill3.MainControlT_tmp_344_402 1
	mov h.spill3.MainControlT_tmp_345_403 h.spill7.trIngress_Blocklists_DiscardListed_lists_729
	shr h.spill3.MainControlT_tmp_345_403 0xF
	mov h.spill3.MainControlT_tmp_346_404 h.spill3.MainControlT_tmp_345_403
	and h.spill3.MainControlT_tmp_346_404 0x1
	mov h.spill3.MainControlT_tmp_347_405 h.spill3.MainControlT_tmp_346_404
	and h.spill3.MainControlT_tmp_347_405 0x1
	mov h.spill3.MainControlT_tmp_350_406 h.spill3.MainControlT_tmp_347_405
	shl h.spill3.MainControlT_tmp_350_406 0x5
	and h.spill3.MainControlT_tmp_350_406 0x3F
	mov h.spill3.MainControlT_tmp_351_407 h.spill3.MainControlT_tmp_350_406
	or h.spill3.MainControlT_tmp_351_407 0xF
	mov h.spill6.MainControlT_tmp_798_692 m.local_metadata__target_frame_length18
	regadd _blocklist_hits_0 h.spill3.MainControlT_tmp_351_407 1
	mov h.spill3.MainControlT_tmp_352_408 h.spill7.trIngress_Blocklists_DiscardListed_lists_729
	shr h.spill3.MainControlT_tmp_352_408 0x10
	mov h.spill3.MainControlT_tmp_353_409 h.spill3.MainControlT_tmp_352_408
	and h.spill3.MainControlT_tmp_353_409 0x1
	mov h.spill3.MainControlT_tmp_354_410 h.spill3.MainControlT_tmp_353_409
	and h.spill3.MainControlT_tmp_354_410 0x1
	mov h.spill3.MainControlT_tmp_357_411 h.spill3.MainControlT_tmp_354_410
	shl h.spill3.MainControlT_tmp_357_411 0x5
	and h.spill3.MainControlT_tmp_357_411 0x3F
	mov h.spill3.MainControlT_tmp_358_412 h.spill3.MainControlT_tmp_357_411
	or h.spill3.MainControlT_tmp_358_412 0x10
	mov h.spill6.MainControlT_tmp_800_693 m.local_metadata__target_frame_length18
	regadd _blocklist_hits_0 h.spill3.MainControlT_tmp_358_412 1
	mov h.spill3.MainControlT_tmp_359_413 h.spill7.trIngress_Blocklists_DiscardListed_lists_729
	shr h.spill3.MainControlT_tmp_359_413 0x11
	mov h.spill3.MainControlT_tmp_360_414 h.spill3.MainControlT_tmp_359_413
	and h.spill3.MainControlT_tmp_360_414 0x1
	mov h.spill3.MainControlT_tmp_361_415 h.spill3.MainControlT_tmp_360_414
	and h.spill3.MainControlT_tmp_361_415 0x1
	mov h.spill3.MainControlT_tmp_364_416 h.spill3.MainControlT_tmp_361_415
	shl h.spill3.MainControlT_tmp_364_416 0x5
	and h.spill3.MainControlT_tmp_364_416 0x3F
	mov h.spill3.MainControlT_tmp_365_417 h.spill3.MainControlT_tmp_364_416
	or h.spill3.MainControlT_tmp_365_417 0x11
	mov h.spill6.MainControlT_tmp_802_694 m.local_metadata__target_frame_length18
	regadd _blocklist_hits_0 h.spill3.MainControlT_tmp_365_417 1
	mov h.spill3.MainControlT_tmp_366_418 h.spill7.trIngress_Blocklists_DiscardListed_lists_729
	shr h.spill3.MainControlT_tmp_366_418 0x12
	mov h.spill3.MainControlT_tmp_367_419 h.spill3.MainControlT_tmp_366_418
	and h.spill3.MainControlT_tmp_367_419 0x1
	mov h.spill3.MainControlT_tmp_368_420 h.spill3.MainControlT_tmp_367_419
	and h.spill3.MainControlT_tmp_368_420 0x1
	mov h.spill3.MainControlT_tmp_371_421 h.spill3.MainControlT_tmp_368_420
	shl h.spill3.MainControlT_tmp_371_421 0x5
	and h.spill3.MainControlT_tmp_371_421 0x3F
	mov h.spill3.MainControlT_tmp_372_422 h.spill3.MainControlT_tmp_371_421
	or h.spill3.MainControlT_tmp_372_422 0x12
	mov h.spill6.MainControlT_tmp_804_695 m.local_metadata__target_frame_length18
	regadd _blocklist_hits_0 h.spill3.MainControlT_tmp_372_422 1
	mov h.spill3.MainControlT_tmp_373_423 h.spill7.trIngress_Blocklists_DiscardListed_lists_729
	shr h.spill3.MainControlT_tmp_373_423 0x13
	mov h.spill3.MainControlT_tmp_374_424 h.spill3.MainControlT_tmp_373_423
	and h.spill3.MainControlT_tmp_374_424 0x1
	mov h.spill3.MainControlT_tmp_375_425 h.spill3.MainControlT_tmp_374_424
	and h.spill3.MainControlT_tmp_375_425 0x1
	mov h.spill3.MainControlT_tmp_378_426 h.spill3.MainControlT_tmp_375_425
	shl h.spill3.MainControlT_tmp_378_426 0x5
	and h.spill3.MainControlT_tmp_378_426 0x3F
	mov h.spill3.MainControlT_tmp_379_427 h.spill3.MainControlT_tmp_378_426
	or h.spill3.MainControlT_tmp_379_427 0x13
	mov h.spill6.MainControlT_tmp_806_696 m.local_metadata__target_frame_length18
	regadd _blocklist_hits_0 h.spill3.MainControlT_tmp_379_427 1
	mov h.spill3.MainControlT_tmp_380_428 h.spill7.trIngress_Blocklists_DiscardListed_lists_729
	shr h.spill3.MainControlT_tmp_380_428 0x14
	mov h.spill3.MainControlT_tmp_381_429 h.spill3.MainControlT_tmp_380_428
	and h.spill3.MainControlT_tmp_381_429 0x1
	mov h.spill3.MainControlT_tmp_382_430 h.spill3.MainControlT_tmp_381_429
	and h.spill3.MainControlT_tmp_382_430 0x1
	mov h.spill3.MainControlT_tmp_385_431 h.spill3.MainControlT_tmp_382_430
	shl h.spill3.MainControlT_tmp_385_431 0x5
	and h.spill3.MainControlT_tmp_385_431 0x3F
	mov h.spill3.MainControlT_tmp_386_432 h.spill3.MainControlT_tmp_385_431
	or h.spill3.MainControlT_tmp_386_432 0x14
	mov h.spill6.MainControlT_tmp_808_697 m.local_metadata__target_frame_length18
	regadd _blocklist_hits_0 h.spill3.MainControlT_tmp_386_432 1
	mov h.spill3.MainControlT_tmp_387_433 h.spill7.trIngress_Blocklists_DiscardListed_lists_729
	shr h.spill3.MainControlT_tmp_387_433 0x15
	mov h.spill3.MainControlT_tmp_388_434 h.spill3.MainControlT_tmp_387_433
	and h.spill3.MainControlT_tmp_388_434 0x1
	mov h.spill3.MainControlT_tmp_389_435 h.spill3.MainControlT_tmp_388_434
	and h.spill3.MainControlT_tmp_389_435 0x1
	mov h.spill3.MainControlT_tmp_392_436 h.spill3.MainControlT_tmp_389_435
	shl h.spill3.MainControlT_tmp_392_436 0x5
	and h.spill3.MainControlT_tmp_392_436 0x3F
	mov h.spill3.MainControlT_tmp_393_437 h.spill3.MainControlT_tmp_392_436
	or h.spill3.MainControlT_tmp_393_437 0x15
	mov h.spill6.MainControlT_tmp_810_698 m.local_metadata__target_frame_length18
	regadd _blocklist_hits_0 h.spill3.MainControlT_tmp_393_437 1
	mov h.spill3.MainControlT_tmp_394_438 h.spill7.trIngress_Blocklists_DiscardListed_lists_729
	shr h.spill3.MainControlT_tmp_394_438 0x16
	mov h.spill3.MainControlT_tmp_395_439 h.spill3.MainControlT_tmp_394_438
	and h.spill3.MainControlT_tmp_395_439 0x1
	mov h.spill3.MainControlT_tmp_396_440 h.spill3.MainControlT_tmp_395_439
	and h.spill3.MainControlT_tmp_396_440 0x1
	mov h.spill3.MainControlT_tmp_399_441 h.spill3.MainControlT_tmp_396_440
	shl h.spill3.MainControlT_tmp_399_441 0x5
	and h.spill3.MainControlT_tmp_399_441 0x3F
	mov h.spill3.MainControlT_tmp_400_442 h.spill3.MainControlT_tmp_399_441
	or h.spill3.MainControlT_tmp_400_442 0x16
	mov h.spill6.MainControlT_tmp_812_699 m.local_metadata__target_frame_length18
	regadd _blocklist_hits_0 h.spill3.MainControlT_tmp_400_442 1
	mov h.spill3.MainControlT_tmp_401_443 h.spill7.trIngress_Blocklists_DiscardListed_lists_729
	shr h.spill3.MainControlT_tmp_401_443 0x17
	mov h.spill3.MainControlT_tmp_402_444 h.spill3.MainControlT_tmp_401_443
	and h.spill3.MainControlT_tmp_402_444 0x1
	mov h.spill3.MainControlT_tmp_403_445 h.spill3.MainControlT_tmp_402_444
	and h.spill3.MainControlT_tmp_403_445 0x1
	mov h.spill3.MainControlT_tmp_406_446 h.spill3.MainControlT_tmp_403_445
	shl h.spill3.MainControlT_tmp_406_446 0x5
	and h.spill3.MainControlT_tmp_406_446 0x3F
	mov h.spill3.MainControlT_tmp_407_447 h.spill3.MainControlT_tmp_406_446
	or h.spill3.MainControlT_tmp_407_447 0x17
	mov h.spill6.MainControlT_tmp_814_700 m.local_metadata__target_frame_length18
	regadd _blocklist_hits_0 h.spill3.MainControlT_tmp_407_447 1
	mov h.spill3.MainControlT_tmp_408_448 h.spill7.trIngress_Blocklists_DiscardListed_lists_729
	shr h.spill3.MainControlT_tmp_408_448 0x18
	mov h.spill3.MainControlT_tmp_409_449 h.spill3.MainControlT_tmp_408_448
	and h.spill3.MainControlT_tmp_409_449 0x1
	mov h.spill3.MainControlT_tmp_410_450 h.spill3.MainControlT_tmp_409_449
	and h.spill3.MainControlT_tmp_410_450 0x1
	mov h.spill3.MainControlT_tmp_413_451 h.spill3.MainControlT_tmp_410_450
	shl h.spill3.MainControlT_tmp_413_451 0x5
	and h.spill3.MainControlT_tmp_413_451 0x3F
	mov h.spill3.MainControlT_tmp_414_452 h.spill3.MainControlT_tmp_413_451
	or h.spill3.MainControlT_tmp_414_452 0x18
	mov h.spill6.MainControlT_tmp_816_701 m.local_metadata__target_frame_length18
	regadd _blocklist_hits_0 h.spill3.MainControlT_tmp_414_452 1
	mov h.spill3.MainControlT_tmp_415_453 h.spill7.trIngress_Blocklists_DiscardListed_lists_729
	shr h.spill3.MainControlT_tmp_415_453 0x19
	mov h.spill3.MainControlT_tmp_416_454 h.spill3.MainControlT_tmp_415_453
	and h.spill3.MainControlT_tmp_416_454 0x1
	mov h.spill3.MainControlT_tmp_417_455 h.spill3.MainControlT_tmp_416_454
	and h.spill3.MainControlT_tmp_417_455 0x1
	mov h.spill3.MainControlT_tmp_420_456 h.spill3.MainControlT_tmp_417_455
	shl h.spill3.MainControlT_tmp_420_456 0x5
	and h.spill3.MainControlT_tmp_420_456 0x3F
	mov h.spill3.MainControlT_tmp_421_457 h.spill3.MainControlT_tmp_420_456
	or h.spill3.MainControlT_tmp_421_457 0x19
	mov h.spill6.MainControlT_tmp_818_702 m.local_metadata__target_frame_length18
	regadd _blocklist_hits_0 h.spill3.MainControlT_tmp_421_457 1
	mov h.spill3.MainControlT_tmp_422_458 h.spill7.trIngress_Blocklists_DiscardListed_lists_729
	shr h.spill3.MainControlT_tmp_422_458 0x1A
	mov h.spill3.MainControlT_tmp_423_459 h.spill3.MainControlT_tmp_422_458
	and h.spill3.MainControlT_tmp_423_459 0x1
	mov h.spill3.MainControlT_tmp_424_460 h.spill3.MainControlT_tmp_423_459
	and h.spill3.MainControlT_tmp_424_460 0x1
	mov h.spill3.MainControlT_tmp_427_461 h.spill3.MainControlT_tmp_424_460
	shl h.spill3.MainControlT_tmp_427_461 0x5
	and h.spill3.MainControlT_tmp_427_461 0x3F
	mov h.spill3.MainControlT_tmp_428_462 h.spill3.MainControlT_tmp_427_461
	or h.spill3.MainControlT_tmp_428_462 0x1A
	mov h.spill6.MainControlT_tmp_820_703 m.local_metadata__target_frame_length18
	regadd _blocklist_hits_0 h.spill3.MainControlT_tmp_428_462 1
	mov h.spill3.MainControlT_tmp_429_463 h.spill7.trIngress_Blocklists_DiscardListed_lists_729
	shr h.spill3.MainControlT_tmp_429_463 0x1B
	mov h.spill3.MainControlT_tmp_430_464 h.spill3.MainControlT_tmp_429_463
	and h.spill3.MainControlT_tmp_430_464 0x1
	mov h.spill4.MainControlT_tmp_431_465 h.spill3.MainControlT_tmp_430_464
	and h.spill4.MainControlT_tmp_431_465 0x1
	mov h.spill4.MainControlT_tmp_434_466 h.spill4.MainControlT_tmp_431_465
	shl h.spill4.MainControlT_tmp_434_466 0x5
	and h.spill4.MainControlT_tmp_434_466 0x3F
	mov h.spill4.MainControlT_tmp_435_467 h.spill4.MainControlT_tmp_434_466
	or h.spill4.MainControlT_tmp_435_467 0x1B
	mov h.spill6.MainControlT_tmp_822_704 m.local_metadata__target_frame_length18
	regadd _blocklist_hits_0 h.spill4.MainControlT_tmp_435_467 1
	mov h.spill4.MainControlT_tmp_436_468 h.spill7.trIngress_Blocklists_DiscardListed_lists_729
	shr h.spill4.MainControlT_tmp_436_468 0x1C
	mov h.spill4.MainControlT_tmp_437_469 h.spill4.MainControlT_tmp_436_468
	and h.spill4.MainControlT_tmp_437_469 0x1
	mov h.spill4.MainControlT_tmp_438_470 h.spill4.MainControlT_tmp_437_469
	and h.spill4.MainControlT_tmp_438_470 0x1
	mov h.spill4.MainControlT_tmp_441_471 h.spill4.MainControlT_tmp_438_470
	shl h.spill4.MainControlT_tmp_441_471 0x5
	and h.spill4.MainControlT_tmp_441_471 0x3F
	mov h.spill4.MainControlT_tmp_442_472 h.spill4.MainControlT_tmp_441_471
	or h.spill4.MainControlT_tmp_442_472 0x1C
	mov h.spill6.MainControlT_tmp_824_705 m.local_metadata__target_frame_length18
	regadd _blocklist_hits_0 h.spill4.MainControlT_tmp_442_472 1
	mov h.spill4.MainControlT_tmp_443_473 h.spill7.trIngress_Blocklists_DiscardListed_lists_729
	shr h.spill4.MainControlT_tmp_443_473 0x1D
	mov h.spill4.MainControlT_tmp_444_474 h.spill4.MainControlT_tmp_443_473
	and h.spill4.MainControlT_tmp_444_474 0x1
	mov h.spill4.MainControlT_tmp_445_475 h.spill4.MainControlT_tmp_444_474
	and h.spill4.MainControlT_tmp_445_475 0x1
	mov h.spill4.MainControlT_tmp_448_476 h.spill4.MainControlT_tmp_445_475
	shl h.spill4.MainControlT_tmp_448_476 0x5
	and h.spill4.MainControlT_tmp_448_476 0x3F
	mov h.spill4.MainControlT_tmp_449_477 h.spill4.MainControlT_tmp_448_476
	or h.spill4.MainControlT_tmp_449_477 0x1D
	mov h.spill6.MainControlT_tmp_826_706 m.local_metadata__target_frame_length18
	regadd _blocklist_hits_0 h.spill4.MainControlT_tmp_449_477 1
	mov h.spill4.MainControlT_tmp_450_478 h.spill7.trIngress_Blocklists_DiscardListed_lists_729
	shr h.spill4.MainControlT_tmp_450_478 0x1E
	mov h.spill4.MainControlT_tmp_451_479 h.spill4.MainControlT_tmp_450_478
	and h.spill4.MainControlT_tmp_451_479 0x1
	mov h.spill4.MainControlT_tmp_452_480 h.spill4.MainControlT_tmp_451_479
	and h.spill4.MainControlT_tmp_452_480 0x1
	mov h.spill4.MainControlT_tmp_455_481 h.spill4.MainControlT_tmp_452_480
	shl h.spill4.MainControlT_tmp_455_481 0x5
	and h.spill4.MainControlT_tmp_455_481 0x3F
	mov h.spill4.MainControlT_tmp_456_482 h.spill4.MainControlT_tmp_455_481
	or h.spill4.MainControlT_tmp_456_482 0x1E
	mov h.spill6.MainControlT_tmp_828_707 m.local_metadata__target_frame_length18
	regadd _blocklist_hits_0 h.spill4.MainControlT_tmp_456_482 1
	mov h.spill4.MainControlT_tmp_457_483 h.spill7.trIngress_Blocklists_DiscardListed_lists_729
	shr h.spill4.MainControlT_tmp_457_483 0x1F
	mov h.spill4.MainControlT_tmp_458_484 h.spill4.MainControlT_tmp_457_483
	and h.spill4.MainControlT_tmp_458_484 0x1
	mov h.spill4.MainControlT_tmp_459_485 h.spill4.MainControlT_tmp_458_484
	and h.spill4.MainControlT_tmp_459_485 0x1
	mov h.spill4.MainControlT_tmp_462_486 h.spill4.MainControlT_tmp_459_485
	shl h.spill4.MainControlT_tmp_462_486 0x5
	and h.spill4.MainControlT_tmp_462_486 0x3F
	mov h.spill4.MainControlT_tmp_463_487 h.spill4.MainControlT_tmp_462_486
	or h.spill4.MainControlT_tmp_463_487 0x1F
	mov h.spill7.MainControlT_tmp_830_708 m.local_metadata__target_frame_length18
	regadd _blocklist_hits_0 h.spill4.MainControlT_tmp_463_487 1
	LABEL_END_50 :	jmpneq LABEL_END_60 m.local_metadata__reason64 0x0
	jmpnv LABEL_FALSE_58 h.ether_type
	jmpneq LABEL_FALSE_58 m.local_metadata__parsed_has_network3 0x0
	jmpeq LABEL_FALSE_58 m.local_metadata__parsed_side0 0x1
	jmpeq LABEL_FALSE_58 h.ether_type.value 0x800
	jmpeq LABEL_FALSE_58 h.ether_type.value 0x806
	mov m.local_metadata__reason64 0x22
	jmp LABEL_END_60
	LABEL_FALSE_58 :	jmpneq LABEL_FALSE_59 m.local_metadata__parsed_has_network3 0x0
	mov m.local_metadata__reason64 0x23
	jmp LABEL_END_60
	LABEL_FALSE_59 :	jmpneq LABEL_FALSE_60 m.local_metadata__facts_other_mac37 0x1
	mov m.local_metadata__reason64 0x25
	jmp LABEL_END_60
	LABEL_FALSE_60 :	jmpneq LABEL_FALSE_61 m.local_metadata__settings_verify_ipv4_checksum24 0x1
	jmpneq LABEL_FALSE_61 m.local_metadata__target_ipv4_checksum_bad16 0x1
	mov m.local_metadata__reason64 0x26
	jmp LABEL_END_60
	LABEL_FALSE_61 :	mov h.spill1.MainControlT_tmp_76_215 m.local_metadata__origin63
	shr h.spill1.MainControlT_tmp_76_215 0x2
	and h.spill1.MainControlT_tmp_76_215 0x7
	mov h.spill1.MainControlT_tmp_77_216 h.spill1.MainControlT_tmp_76_215
	and h.spill1.MainControlT_tmp_77_216 0x1
	mov h.spill1.MainControlT_tmp_78_217 h.spill1.MainControlT_tmp_77_216
	and h.spill1.MainControlT_tmp_78_217 0x1
	jmpneq LABEL_FALSE_62 m.local_metadata__facts_fragment36 0x1
	jmpeq LABEL_TRUE_62 h.spill1.MainControlT_tmp_78_217 0x0
	jmpeq LABEL_TRUE_62 m.local_metadata__origin63 0x7
	LABEL_FALSE_62 :	jmpeq LABEL_TRUE_63 m.local_metadata__target_truncated15 0x1
	jmpneq LABEL_TRUE_63 m.local_metadata__facts_missing42 0x0
	jmpneq LABEL_TRUE_63 m.local_metadata__facts_overhang43 0x0
	jmpneq LABEL_FALSE_64 m.local_metadata__parsed_step1 0x0
	jmpneq LABEL_FALSE_64 m.local_metadata__parsed_side0 0x0
	mov h.spill5.MainControlT_tmp_615_579 h.ipv4.version_ihl
	and h.spill5.MainControlT_tmp_615_579 0xF
	mov h.spill5.MainControlT_tmp_616_580 h.spill5.MainControlT_tmp_615_579
	and h.spill5.MainControlT_tmp_616_580 0xF
	mov h.spill7.MainControlT_key_740 h.spill5.MainControlT_tmp_616_580
	mov h.spill5.MainControlT_tmp_617_581 h.ipv4.flags_fragment
	shr h.spill5.MainControlT_tmp_617_581 0xE
	mov h.spill5.MainControlT_tmp_618_582 h.spill5.MainControlT_tmp_617_581
	and h.spill5.MainControlT_tmp_618_582 0x3
	mov h.spill5.MainControlT_tmp_619_583 h.spill5.MainControlT_tmp_618_582
	and h.spill5.MainControlT_tmp_619_583 0x3
	mov h.spill7.MainControlT_key_0_741 h.spill5.MainControlT_tmp_619_583
	mov h.spill5.MainControlT_tmp_620_584 h.ipv4.flags_fragment
	and h.spill5.MainControlT_tmp_620_584 0x3FFF
	mov h.spill5.MainControlT_tmp_621_585 h.spill5.MainControlT_tmp_620_584
	and h.spill5.MainControlT_tmp_621_585 0x3FFF
	mov h.spill7.MainControlT_key_1_742 h.spill5.MainControlT_tmp_621_585
	mov h.spill0.Main__ipv4_ingress_acl_1_ethernet_dst_96 h.ethernet.dst
	mov h.spill0.Main__ipv4_ingress_acl_1_ethernet_src_97 h.ethernet.src
	mov h.spill0.Main__ipv4_ingress_acl_1_arp_isValid_98 1
	jmpv LABEL_END_68 h.arp
	mov h.spill0.Main__ipv4_ingress_acl_1_arp_isValid_98 0
	LABEL_END_68 :	mov h.spill0.Main__ipv4_ingress_acl_1_arp_operation_99 h.arp.operation
	mov h.spill0.Main__ipv4_ingress_acl_1_ipv4_tos_100 h.ipv4.tos
	mov h.spill0.in__ipv4_ingress_acl_1_ipv4_total_length_101 h.ipv4.total_length
	mov h.spill0.__ipv4_ingress_acl_1_ipv4_identification_102 h.ipv4.identification
	mov h.spill0.Main__ipv4_ingress_acl_1_ipv4_ttl_103 h.ipv4.ttl
	mov h.spill0.Main__ipv4_ingress_acl_1_ipv4_protocol_104 h.ipv4.protocol
	mov h.spill0.n__ipv4_ingress_acl_1_transport_src_port_105 h.transport.src_port
	mov h.spill0.n__ipv4_ingress_acl_1_transport_dst_port_106 h.transport.dst_port
	mov h.spill0._ipv4_ingress_acl_1_transport_identifier_107 h.transport.identifier
	mov h.spill0.n__ipv4_ingress_acl_1_transport_sequence_108 h.transport.sequence
	mov h.spill0._ipv4_ingress_acl_1_tcp_offset_and_flags_109 h.tcp.offset_and_flags
	mov h.spill0.Main__ipv4_ingress_acl_1_tcp_window_110 h.tcp.window
	mov h.key6.field0 m.local_metadata__settings_filter_bank19
	mov h.key6.field1 h.spill0.Main__ipv4_ingress_acl_1_ethernet_dst_96
	mov h.key6.field2 h.spill0.Main__ipv4_ingress_acl_1_ethernet_src_97
	mov h.key6.field3 h.spill0.Main__ipv4_ingress_acl_1_arp_isValid_98
	mov h.key6.field4 h.spill0.Main__ipv4_ingress_acl_1_arp_operation_99
	mov h.key6.field5 h.spill7.MainControlT_key_740
	mov h.key6.field6 h.spill0.Main__ipv4_ingress_acl_1_ipv4_tos_100
	mov h.key6.field7 h.spill0.in__ipv4_ingress_acl_1_ipv4_total_length_101
	mov h.key6.field8 h.spill0.__ipv4_ingress_acl_1_ipv4_identification_102
	mov h.key6.field9 h.spill7.MainControlT_key_0_741
	mov h.key6.field10 h.spill7.MainControlT_key_1_742
	mov h.key6.field11 h.spill0.Main__ipv4_ingress_acl_1_ipv4_ttl_103
	mov h.key6.field12 h.spill0.Main__ipv4_ingress_acl_1_ipv4_protocol_104
	mov h.key6.field13 m.local_metadata__parsed_ipv4_src11
	mov h.key6.field14 m.local_metadata__parsed_ipv4_dst12
	mov h.key6.field15 h.spill0.n__ipv4_ingress_acl_1_transport_src_port_105
	mov h.key6.field16 h.spill0.n__ipv4_ingress_acl_1_transport_dst_port_106
	mov h.key6.field17 h.spill0._ipv4_ingress_acl_1_transport_identifier_107
	mov h.key6.field18 h.spill0.n__ipv4_ingress_acl_1_transport_sequence_108
	mov h.key6.field19 h.spill0._ipv4_ingress_acl_1_tcp_offset_and_flags_109
	mov h.key6.field20 h.spill0.Main__ipv4_ingress_acl_1_tcp_window_110
	mov h.key6.field21 h.spill7.MainControlT_length_724
	table _ipv4_ingress_acl_1
	jmp LABEL_END_60
	LABEL_FALSE_64 :	jmpneq LABEL_END_60 m.local_metadata__parsed_step1 0x0
	jmpneq LABEL_END_60 m.local_metadata__parsed_side0 0x1
	mov h.spill5.MainControlT_tmp_622_586 h.ipv6.version_traffic_class_flow_la0
	shr h.spill5.MainControlT_tmp_622_586 0x14
	mov h.spill5.MainControlT_tmp_623_587 h.spill5.MainControlT_tmp_622_586
	and h.spill5.MainControlT_tmp_623_587 0xFF
	mov h.spill5.MainControlT_tmp_624_588 h.spill5.MainControlT_tmp_623_587
	and h.spill5.MainControlT_tmp_624_588 0xFF
	mov h.spill7.MainControlT_key_2_743 h.spill5.MainControlT_tmp_624_588
	mov h.spill5.MainControlT_tmp_625_589 h.ipv6.version_traffic_class_flow_la0
	and h.spill5.MainControlT_tmp_625_589 0xFFFFF
	mov h.spill5.MainControlT_tmp_626_590 h.spill5.MainControlT_tmp_625_589
	and h.spill5.MainControlT_tmp_626_590 0xFFFFF
	mov h.spill7.MainControlT_key_3_744 h.spill5.MainControlT_tmp_626_590
	mov h.spill0.Main__ipv6_ingress_acl_1_ethernet_dst_111 h.ethernet.dst
	mov h.spill0.Main__ipv6_ingress_acl_1_ethernet_src_112 h.ethernet.src
	mov h.spill0.__ipv6_ingress_acl_1_ipv6_payload_length_113 h.ipv6.payload_length
	mov h.spill0.ain__ipv6_ingress_acl_1_ipv6_next_header_114 h.ipv6.next_header
	mov h.spill0.Main__ipv6_ingress_acl_1_ipv6_hop_limit_115 h.ipv6.hop_limit
	mov h.spill0.Main__ipv6_ingress_acl_1_ipv6_src_116 h.ipv6.src
	mov h.spill0.Main__ipv6_ingress_acl_1_ipv6_dst_117 h.ipv6.dst
	mov h.spill0._ipv6_ingress_acl_1_tcp_offset_and_flags_118 h.tcp.offset_and_flags
	mov h.key7.field0 m.local_metadata__settings_filter_bank19
	mov h.key7.field1 h.spill0.Main__ipv6_ingress_acl_1_ethernet_dst_111
	mov h.key7.field2 h.spill0.Main__ipv6_ingress_acl_1_ethernet_src_112
	mov h.key7.field3 h.spill7.MainControlT_key_2_743
	mov h.key7.field4 h.spill7.MainControlT_key_3_744
	mov h.key7.field5 h.spill0.__ipv6_ingress_acl_1_ipv6_payload_length_113
	mov h.key7.field6 h.spill0.ain__ipv6_ingress_acl_1_ipv6_next_header_114
	mov h.key7.field7 h.spill0.Main__ipv6_ingress_acl_1_ipv6_hop_limit_115
	mov h.key7.field8 h.spill0.Main__ipv6_ingress_acl_1_ipv6_src_116
	mov h.key7.field9 h.spill0.Main__ipv6_ingress_acl_1_ipv6_dst_117
	mov h.key7.field10 m.local_metadata__parsed_ipv6_payload13
	mov h.key7.field11 h.spill0._ipv6_ingress_acl_1_tcp_offset_and_flags_118
	mov h.key7.field12 h.spill7.MainControlT_length_724
	table _ipv6_ingress_acl_1
	jmp LABEL_END_60
	LABEL_TRUE_63 :	mov m.local_metadata__reason64 0x23
	jmp LABEL_END_60
	LABEL_TRUE_62 :	mov m.local_metadata__reason64 0x12
	LABEL_END_60 :	jmpneq LABEL_END_70 m.local_metadata__reason64 0x0
	jmpnv LABEL_FALSE_67 h.ipv4
	mov h.spill1.MainControlT_tmp_161_277 m.local_metadata__parsed_step1
	shr h.spill1.MainControlT_tmp_161_277 0x1
	mov h.spill1.MainControlT_tmp_162_278 h.spill1.MainControlT_tmp_161_277
	and h.spill1.MainControlT_tmp_162_278 0x3
	mov h.spill1.MainControlT_tmp_163_279 h.spill1.MainControlT_tmp_162_278
	and h.spill1.MainControlT_tmp_163_279 0x3
	mov h.spill1.MainControlT_tmp_165_280 h.transport.src_port
	shr h.spill1.MainControlT_tmp_165_280 0x8
	mov h.spill1.MainControlT_tmp_166_281 h.spill1.MainControlT_tmp_165_280
	and h.spill1.MainControlT_tmp_166_281 0xFF
	mov h.spill1.MainControlT_tmp_167_282 h.spill1.MainControlT_tmp_166_281
	and h.spill1.MainControlT_tmp_167_282 0xFF
	jmpneq LABEL_FALSE_68 m.local_metadata__parsed_has_ipv64 0x0
	jmpneq LABEL_FALSE_68 h.ipv4.protocol 0x1
	jmpneq LABEL_FALSE_68 h.spill1.MainControlT_tmp_163_279 0x0
	jmpneq LABEL_FALSE_68 h.spill1.MainControlT_tmp_167_282 0x8
	jmpneq LABEL_FALSE_68 m.local_metadata__facts_to_us39 0x1
	mov m.local_metadata__reason64 0x11
	jmp LABEL_END_70
	LABEL_FALSE_68 :	mov h.spill1.MainControlT_tmp_157_274 m.local_metadata__parsed_step1
	shr h.spill1.MainControlT_tmp_157_274 0x1
	mov h.spill1.MainControlT_tmp_158_275 h.spill1.MainControlT_tmp_157_274
	and h.spill1.MainControlT_tmp_158_275 0x3
	mov h.spill1.MainControlT_tmp_159_276 h.spill1.MainControlT_tmp_158_275
	and h.spill1.MainControlT_tmp_159_276 0x3
	jmpneq LABEL_FALSE_69 m.local_metadata__parsed_has_ipv64 0x0
	jmpneq LABEL_FALSE_69 h.ipv4.protocol 0x1
	jmpneq LABEL_FALSE_69 h.spill1.MainControlT_tmp_159_276 0x0
	jmpneq LABEL_FALSE_69 m.local_metadata__settings_allow_icmp21 0x0
	mov m.local_metadata__reason64 0x27
	jmp LABEL_END_70
	LABEL_FALSE_69 :	mov h.spill1.MainControlT_tmp_141_262 m.local_metadata__parsed_step1
	shr h.spill1.MainControlT_tmp_141_262 0x1
	mov h.spill1.MainControlT_tmp_142_263 h.spill1.MainControlT_tmp_141_262
	and h.spill1.MainControlT_tmp_142_263 0x3
	mov h.spill1.MainControlT_tmp_143_264 h.spill1.MainControlT_tmp_142_263
	and h.spill1.MainControlT_tmp_143_264 0x3
	mov h.spill1.MainControlT_tmp_145_265 h.transport.src_port
	shr h.spill1.MainControlT_tmp_145_265 0x8
	mov h.spill1.MainControlT_tmp_146_266 h.spill1.MainControlT_tmp_145_265
	and h.spill1.MainControlT_tmp_146_266 0xFF
	mov h.spill1.MainControlT_tmp_147_267 h.spill1.MainControlT_tmp_146_266
	and h.spill1.MainControlT_tmp_147_267 0xFF
	mov h.spill1.MainControlT_tmp_149_268 h.transport.src_port
	shr h.spill1.MainControlT_tmp_149_268 0x8
	mov h.spill1.MainControlT_tmp_150_269 h.spill1.MainControlT_tmp_149_268
	and h.spill1.MainControlT_tmp_150_269 0xFF
	mov h.spill1.MainControlT_tmp_151_270 h.spill1.MainControlT_tmp_150_269
	and h.spill1.MainControlT_tmp_151_270 0xFF
	mov h.spill1.MainControlT_tmp_153_271 h.transport.src_port
	shr h.spill1.MainControlT_tmp_153_271 0x8
	mov h.spill1.MainControlT_tmp_154_272 h.spill1.MainControlT_tmp_153_271
	and h.spill1.MainControlT_tmp_154_272 0xFF
	mov h.spill1.MainControlT_tmp_155_273 h.spill1.MainControlT_tmp_154_272
	and h.spill1.MainControlT_tmp_155_273 0xFF
	jmpneq LABEL_FALSE_70 m.local_metadata__parsed_has_ipv64 0x0
	jmpneq LABEL_FALSE_70 h.ipv4.protocol 0x1
	jmpneq LABEL_FALSE_70 h.spill1.MainControlT_tmp_143_264 0x0
	jmpneq LABEL_FALSE_70 m.local_metadata__destination_found57 0x1
	jmpeq LABEL_TRUE_70 h.spill1.MainControlT_tmp_147_267 0x3
	jmpeq LABEL_TRUE_70 h.spill1.MainControlT_tmp_151_270 0xB
	jmpeq LABEL_TRUE_70 h.spill1.MainControlT_tmp_155_273 0xC
	jmpneq LABEL_FALSE_70 m.local_metadata__settings_verify_icmp_checksum25 0x1
	jmpneq LABEL_FALSE_70 m.local_metadata__target_icmp_checksum_good17 0x0
	LABEL_TRUE_70 :	mov m.local_metadata__reason64 0x16
	jmp LABEL_END_70
	LABEL_FALSE_70 :	jmpneq LABEL_FALSE_71 m.local_metadata__facts_group_mac38 0x1
	mov m.local_metadata__reason64 0x25
	jmp LABEL_END_70
	LABEL_FALSE_71 :	mov h.spill1.MainControlT_tmp_135_258 h.ipv4.flags_fragment
	and h.spill1.MainControlT_tmp_135_258 0x3FFF
	mov h.spill1.MainControlT_tmp_136_259 h.spill1.MainControlT_tmp_135_258
	and h.spill1.MainControlT_tmp_136_259 0x3FFF
	mov h.spill1.MainControlT_tmp_138_260 h.spill1.MainControlT_tmp_136_259
	and h.spill1.MainControlT_tmp_138_260 0x1FFF
	mov h.spill1.MainControlT_tmp_139_261 h.spill1.MainControlT_tmp_138_260
	and h.spill1.MainControlT_tmp_139_261 0x1FFF
	jmpneq LABEL_FALSE_72 m.local_metadata__parsed_has_ipv64 0x1
	jmpeq LABEL_FALSE_72 h.spill1.MainControlT_tmp_139_261 0x0
	jmpeq LABEL_FALSE_72 m.local_metadata__parsed_step1 0x3
	jmpeq LABEL_FALSE_72 m.local_metadata__source_port_mask61 0x0
	mov m.local_metadata__reason64 0x15
	jmp LABEL_END_70
	LABEL_FALSE_72 :	mov h.spill1.MainControlT_tmp_119_246 m.local_metadata__parsed_step1
	shr h.spill1.MainControlT_tmp_119_246 0x1
	mov h.spill1.MainControlT_tmp_120_247 h.spill1.MainControlT_tmp_119_246
	and h.spill1.MainControlT_tmp_120_247 0x3
	mov h.spill1.MainControlT_tmp_121_248 h.spill1.MainControlT_tmp_120_247
	and h.spill1.MainControlT_tmp_121_248 0x3
	mov h.spill1.MainControlT_tmp_123_249 h.transport.src_port
	shr h.spill1.MainControlT_tmp_123_249 0x8
	mov h.spill1.MainControlT_tmp_124_250 h.spill1.MainControlT_tmp_123_249
	and h.spill1.MainControlT_tmp_124_250 0xFF
	mov h.spill1.MainControlT_tmp_125_251 h.spill1.MainControlT_tmp_124_250
	and h.spill1.MainControlT_tmp_125_251 0xFF
	mov h.spill1.MainControlT_tmp_127_252 h.transport.src_port
	shr h.spill1.MainControlT_tmp_127_252 0x8
	mov h.spill1.MainControlT_tmp_128_253 h.spill1.MainControlT_tmp_127_252
	and h.spill1.MainControlT_tmp_128_253 0xFF
	mov h.spill1.MainControlT_tmp_129_254 h.spill1.MainControlT_tmp_128_253
	and h.spill1.MainControlT_tmp_129_254 0xFF
	mov h.spill1.MainControlT_tmp_131_255 h.transport.src_port
	shr h.spill1.MainControlT_tmp_131_255 0x8
	mov h.spill1.MainControlT_tmp_132_256 h.spill1.MainControlT_tmp_131_255
	and h.spill1.MainControlT_tmp_132_256 0xFF
	mov h.spill1.MainControlT_tmp_133_257 h.spill1.MainControlT_tmp_132_256
	and h.spill1.MainControlT_tmp_133_257 0xFF
	jmpneq LABEL_FALSE_73 m.local_metadata__parsed_has_ipv64 0x1
	jmpneq LABEL_FALSE_73 h.ipv4.protocol 0x1
	jmpneq LABEL_FALSE_73 h.spill1.MainControlT_tmp_121_248 0x0
	jmpnv LABEL_FALSE_73 h.transport
	jmpeq LABEL_TRUE_73 h.spill1.MainControlT_tmp_125_251 0x3
	jmpeq LABEL_TRUE_73 h.spill1.MainControlT_tmp_129_254 0xB
	jmpeq LABEL_TRUE_73 h.spill1.MainControlT_tmp_133_257 0xC
	LABEL_FALSE_73 :	mov h.spill1.MainControlT_tmp_109_239 h.ipv4.flags_fragment
	and h.spill1.MainControlT_tmp_109_239 0x3FFF
	mov h.spill1.MainControlT_tmp_110_240 h.spill1.MainControlT_tmp_109_239
	and h.spill1.MainControlT_tmp_110_240 0x3FFF
	mov h.spill1.MainControlT_tmp_112_241 h.spill1.MainControlT_tmp_110_240
	and h.spill1.MainControlT_tmp_112_241 0x1FFF
	mov h.spill1.MainControlT_tmp_113_242 h.spill1.MainControlT_tmp_112_241
	and h.spill1.MainControlT_tmp_113_242 0x1FFF
	mov h.spill1.MainControlT_tmp_115_243 h.transport.src_port
	shr h.spill1.MainControlT_tmp_115_243 0x8
	mov h.spill1.MainControlT_tmp_116_244 h.spill1.MainControlT_tmp_115_243
	and h.spill1.MainControlT_tmp_116_244 0xFF
	mov h.spill1.MainControlT_tmp_117_245 h.spill1.MainControlT_tmp_116_244
	and h.spill1.MainControlT_tmp_117_245 0xFF
	jmpneq LABEL_FALSE_74 m.local_metadata__parsed_has_ipv64 0x1
	jmpneq LABEL_FALSE_74 m.local_metadata__facts_to_us39 0x1
	jmpneq LABEL_FALSE_74 h.ipv4.protocol 0x1
	jmpneq LABEL_TRUE_74 h.spill1.MainControlT_tmp_113_242 0x0
	jmpeq LABEL_TRUE_74 h.spill1.MainControlT_tmp_117_245 0x8
	LABEL_FALSE_74 :	mov h.spill1.MainControlT_tmp_101_233 m.local_metadata__parsed_step1
	shr h.spill1.MainControlT_tmp_101_233 0x1
	mov h.spill1.MainControlT_tmp_102_234 h.spill1.MainControlT_tmp_101_233
	and h.spill1.MainControlT_tmp_102_234 0x3
	mov h.spill1.MainControlT_tmp_103_235 h.spill1.MainControlT_tmp_102_234
	and h.spill1.MainControlT_tmp_103_235 0x3
	mov h.spill1.MainControlT_tmp_105_236 m.local_metadata__settings_max_mss32
	shr h.spill1.MainControlT_tmp_105_236 0xF
	mov h.spill1.MainControlT_tmp_106_237 h.spill1.MainControlT_tmp_105_236
	and h.spill1.MainControlT_tmp_106_237 0x1
	mov h.spill1.MainControlT_tmp_107_238 h.spill1.MainControlT_tmp_106_237
	and h.spill1.MainControlT_tmp_107_238 0x1
	jmpnv LABEL_FALSE_75 h.tcp_option
	jmpneq LABEL_FALSE_75 h.spill1.MainControlT_tmp_103_235 0x0
	jmpneq LABEL_FALSE_75 h.spill1.MainControlT_tmp_107_238 0x0
	jmpeq LABEL_FALSE_75 h.tcp_option.kind_and_length 0x204
	mov m.local_metadata__reason64 0x14
	mov m.local_metadata__needs_softwire69 0x1
	jmp LABEL_END_70
	LABEL_FALSE_75 :	mov h.spill1.MainControlT_tmp_91_226 h.ipv6.version_traffic_class_flow_la0
	shr h.spill1.MainControlT_tmp_91_226 0x14
	mov h.spill1.MainControlT_tmp_92_227 h.spill1.MainControlT_tmp_91_226
	and h.spill1.MainControlT_tmp_92_227 0xFF
	mov h.spill1.MainControlT_tmp_93_228 h.spill1.MainControlT_tmp_92_227
	and h.spill1.MainControlT_tmp_93_228 0xFF
	mov h.spill1.MainControlT_tmp_95_229 h.spill1.MainControlT_tmp_93_228
	and h.spill1.MainControlT_tmp_95_229 0x3
	mov h.spill1.MainControlT_tmp_96_230 h.spill1.MainControlT_tmp_95_229
	and h.spill1.MainControlT_tmp_96_230 0x3
	mov h.spill1.MainControlT_tmp_98_231 h.ipv4.tos
	and h.spill1.MainControlT_tmp_98_231 0x3
	mov h.spill1.MainControlT_tmp_99_232 h.spill1.MainControlT_tmp_98_231
	and h.spill1.MainControlT_tmp_99_232 0x3
	jmpneq LABEL_FALSE_76 m.local_metadata__parsed_has_ipv64 0x1
	jmpneq LABEL_FALSE_76 m.local_metadata__settings_propagate_ecn26 0x1
	jmpneq LABEL_FALSE_76 h.spill1.MainControlT_tmp_96_230 0x3
	jmpneq LABEL_FALSE_76 h.spill1.MainControlT_tmp_99_232 0x0
	mov m.local_metadata__reason64 0x2A
	mov m.local_metadata__needs_softwire69 0x1
	jmp LABEL_END_70
	LABEL_FALSE_76 :	jmpneq LABEL_FALSE_77 m.local_metadata__parsed_has_ipv64 0x1
	jmpneq LABEL_FALSE_77 m.local_metadata__settings_hairpinning20 0x1
	jmpneq LABEL_FALSE_77 m.local_metadata__destination_found57 0x1
	mov m.local_metadata__reason64 0x3
	mov m.local_metadata__needs_softwire69 0x1
	jmp LABEL_END_70
	LABEL_FALSE_77 :	mov h.spill1.MainControlT_tmp_87_223 h.ipv4.ttl
	shr h.spill1.MainControlT_tmp_87_223 0x1
	mov h.spill1.MainControlT_tmp_88_224 h.spill1.MainControlT_tmp_87_223
	and h.spill1.MainControlT_tmp_88_224 0x7F
	mov h.spill1.MainControlT_tmp_89_225 h.spill1.MainControlT_tmp_88_224
	and h.spill1.MainControlT_tmp_89_225 0x7F
	jmpneq LABEL_FALSE_78 h.spill1.MainControlT_tmp_89_225 0x0
	jmpeq LABEL_TRUE_78 m.local_metadata__parsed_has_ipv64 0x0
	jmpeq LABEL_TRUE_78 m.local_metadata__settings_decrement_ttl23 0x1
	LABEL_FALSE_78 :	jmpneq LABEL_FALSE_79 m.local_metadata__parsed_has_ipv64 0x0
	jmpneq LABEL_FALSE_79 m.local_metadata__facts_over_mtu44 0x0
	mov m.local_metadata__reason64 0x1
	mov m.local_metadata__needs_softwire69 0x1
	jmp LABEL_END_70
	LABEL_FALSE_79 :	jmpneq LABEL_FALSE_80 m.local_metadata__facts_over_mtu44 0x0
	mov m.local_metadata__reason64 0x2
	mov m.local_metadata__needs_softwire69 0x1
	jmp LABEL_END_70
	LABEL_FALSE_80 :	mov h.spill1.MainControlT_tmp_80_218 h.ipv4.flags_fragment
	shr h.spill1.MainControlT_tmp_80_218 0xE
	mov h.spill1.MainControlT_tmp_81_219 h.spill1.MainControlT_tmp_80_218
	and h.spill1.MainControlT_tmp_81_219 0x3
	mov h.spill1.MainControlT_tmp_82_220 h.spill1.MainControlT_tmp_81_219
	and h.spill1.MainControlT_tmp_82_220 0x3
	mov h.spill1.MainControlT_tmp_84_221 h.spill1.MainControlT_tmp_82_220
	and h.spill1.MainControlT_tmp_84_221 0x1
	mov h.spill1.MainControlT_tmp_85_222 h.spill1.MainControlT_tmp_84_221
	and h.spill1.MainControlT_tmp_85_222 0x1
	jmpneq LABEL_FALSE_81 h.spill1.MainControlT_tmp_85_222 0x1
	mov m.local_metadata__reason64 0x1B
	mov m.local_metadata__needs_softwire69 0x1
	jmp LABEL_END_70
	LABEL_FALSE_81 :	jmpneq LABEL_FALSE_82 m.local_metadata__parsed_has_ipv64 0x0
	mov m.local_metadata__reason64 0x9
	mov m.local_metadata__needs_softwire69 0x1
	jmp LABEL_END_70
	LABEL_FALSE_82 :	mov m.local_metadata__reason64 0x8
	mov m.local_metadata__needs_softwire69 0x1
	jmp LABEL_END_70
	LABEL_TRUE_78 :	mov m.local_metadata__reason64 0x1A
	mov m.local_metadata__needs_softwire69 0x1
	jmp LABEL_END_70
	LABEL_TRUE_74 :	mov m.local_metadata__reason64 0x11
	mov m.local_metadata__needs_softwire69 0x1
	jmp LABEL_END_70
	LABEL_TRUE_73 :	mov m.local_metadata__reason64 0x16
	jmp LABEL_END_70
	LABEL_FALSE_67 :	jmpnv LABEL_FALSE_83 h.ipv6
	mov h.spill2.MainControlT_tmp_185_295 m.local_metadata__parsed_ipv6_payload13
	shr h.spill2.MainControlT_tmp_185_295 0x18
	mov h.spill2.MainControlT_tmp_186_296 h.spill2.MainControlT_tmp_185_295
	and h.spill2.MainControlT_tmp_186_296 0xFF
	mov h.spill2.MainControlT_tmp_187_297 h.spill2.MainControlT_tmp_186_296
	and h.spill2.MainControlT_tmp_187_297 0xFF
	mov h.spill2.MainControlT_tmp_189_298 m.local_metadata__parsed_ipv6_payload13
	shr h.spill2.MainControlT_tmp_189_298 0x18
	mov h.spill2.MainControlT_tmp_190_299 h.spill2.MainControlT_tmp_189_298
	and h.spill2.MainControlT_tmp_190_299 0xFF
	mov h.spill2.MainControlT_tmp_191_300 h.spill2.MainControlT_tmp_190_299
	and h.spill2.MainControlT_tmp_191_300 0xFF
	jmpneq LABEL_FALSE_84 h.ipv6.next_header 0x3A
	jmpneq LABEL_FALSE_84 h.ipv6.hop_limit 0xFF
	jmpeq LABEL_TRUE_84 h.spill2.MainControlT_tmp_187_297 0x87
	jmpeq LABEL_TRUE_84 h.spill2.MainControlT_tmp_191_300 0x88
	LABEL_FALSE_84 :	mov h.spill2.MainControlT_tmp_181_292 m.local_metadata__parsed_ipv6_payload13
	shr h.spill2.MainControlT_tmp_181_292 0x18
	mov h.spill2.MainControlT_tmp_182_293 h.spill2.MainControlT_tmp_181_292
	and h.spill2.MainControlT_tmp_182_293 0xFF
	mov h.spill2.MainControlT_tmp_183_294 h.spill2.MainControlT_tmp_182_293
	and h.spill2.MainControlT_tmp_183_294 0xFF
	jmpneq LABEL_FALSE_85 h.ipv6.next_header 0x3A
	jmpneq LABEL_FALSE_85 h.spill2.MainControlT_tmp_183_294 0x80
	mov m.local_metadata__reason64 0x11
	jmp LABEL_END_70
	LABEL_FALSE_85 :	mov h.spill2.MainControlT_tmp_177_289 m.local_metadata__parsed_ipv6_payload13
	shr h.spill2.MainControlT_tmp_177_289 0x1F
	mov h.spill2.MainControlT_tmp_178_290 h.spill2.MainControlT_tmp_177_289
	and h.spill2.MainControlT_tmp_178_290 0x1
	mov h.spill2.MainControlT_tmp_179_291 h.spill2.MainControlT_tmp_178_290
	and h.spill2.MainControlT_tmp_179_291 0x1
	jmpneq LABEL_FALSE_86 h.ipv6.next_header 0x3A
	jmpneq LABEL_FALSE_86 m.local_metadata__settings_allow_icmp21 0x1
	jmpneq LABEL_FALSE_86 h.spill2.MainControlT_tmp_179_291 0x0
	mov m.local_metadata__reason64 0x17
	jmp LABEL_END_70
	LABEL_FALSE_86 :	mov h.spill1.MainControlT_tmp_169_283 m.local_metadata__parsed_ipv6_payload13
	shr h.spill1.MainControlT_tmp_169_283 0x18
	mov h.spill2.MainControlT_tmp_170_284 h.spill1.MainControlT_tmp_169_283
	and h.spill2.MainControlT_tmp_170_284 0xFF
	mov h.spill2.MainControlT_tmp_171_285 h.spill2.MainControlT_tmp_170_284
	and h.spill2.MainControlT_tmp_171_285 0xFF
	mov h.spill2.MainControlT_tmp_173_286 m.local_metadata__parsed_ipv6_payload13
	shr h.spill2.MainControlT_tmp_173_286 0x18
	mov h.spill2.MainControlT_tmp_174_287 h.spill2.MainControlT_tmp_173_286
	and h.spill2.MainControlT_tmp_174_287 0xFF
	mov h.spill2.MainControlT_tmp_175_288 h.spill2.MainControlT_tmp_174_287
	and h.spill2.MainControlT_tmp_175_288 0xFF
	jmpneq LABEL_FALSE_87HALF h.ipv6.next_header 0x3A
	jmpeq LABEL_TRUE_87 h.spill2.MainControlT_tmp_171_285 0x87
	jmpeq LABEL_TRUE_87 h.spill2.MainControlT_tmp_175_288 0x88
	LABEL_FALSE_87HALF :	jmpneq LABEL_FALSE_87 h.ipv6.next_header 0x3A
	jmpneq LABEL_FALSE_87 m.local_metadata__settings_allow_icmp21 0x1
	LABEL_TRUE_87 :	mov m.local_metadata__reason64 0x29
	jmp LABEL_END_70
	LABEL_FALSE_87 :	jmpneq LABEL_FALSE_88 h.ipv6.next_header 0x3A
	mov m.local_metadata__reason64 0x27
	jmp LABEL_END_70
	LABEL_FALSE_88 :	jmpneq LABEL_FALSE_89 m.local_metadata__parsed_step1 0x0
	jmpeq LABEL_TRUE_89 h.ipv6.next_header 0x0
	jmpeq LABEL_TRUE_89 h.ipv6.next_header 0x2B
	jmpeq LABEL_TRUE_89 h.ipv6.next_header 0x3C
	LABEL_FALSE_89 :	mov m.local_metadata__reason64 0x28
	jmp LABEL_END_70
	LABEL_TRUE_89 :	mov m.local_metadata__reason64 0x13
	jmp LABEL_END_70
	LABEL_TRUE_84 :	mov m.local_metadata__reason64 0x10
	jmp LABEL_END_70
	LABEL_FALSE_83 :	mov m.local_metadata__reason64 0x10
	LABEL_END_70 :	jmpneq LABEL_FALSE_90 m.local_metadata__denied68 0x1
	mov m.local_metadata__reason64 0x24
	jmp LABEL_END_94
	LABEL_FALSE_90 :	jmpneq LABEL_END_94 m.local_metadata__needs_softwire69 0x1
	jmpeq LABEL_TRUE_92 m.local_metadata__lookup_br55 0x0
	jmpneq LABEL_TRUE_92 m.local_metadata__lookup_foreign_port53 0x0
	jmpneq LABEL_END_94 m.local_metadata__parsed_has_ipv64 0x1
	jmpeq LABEL_FALSE_94 m.local_metadata__lookup_br55 m.local_metadata__lookup_arrived_br56
	mov m.local_metadata__reason64 0x19
	jmp LABEL_END_94
	LABEL_FALSE_94 :	lookahead h.view_whole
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
	jmpeq LABEL_END_94 h.src_128.upper_half 0x0
	mov m.local_metadata__reason64 0x19
	jmp LABEL_END_94
	jmp LABEL_END_94
	LABEL_TRUE_92 :	jmpneq LABEL_FALSE_96 m.local_metadata__parsed_has_ipv64 0x1
	mov m.local_metadata__reason64 0x19
	jmp LABEL_END_94
	LABEL_FALSE_96 :	jmpneq LABEL_FALSE_97 h.ipv4.protocol 0x1
	mov m.local_metadata__reason64 0x20
	jmp LABEL_END_94
	LABEL_FALSE_97 :	mov m.local_metadata__reason64 0x18
	LABEL_END_94 :	mov m.MainControlT_LwaftrIngress_Limit_colour 0x0
	mov h.key8.field0 m.local_metadata__parsed_has_ipv64
	table _limiting_0
	mov h.spill2.MainControlT_tmp_193_301 m.local_metadata__reason64
	shr h.spill2.MainControlT_tmp_193_301 0x5
	and h.spill2.MainControlT_tmp_193_301 0x3F
	mov h.spill2.MainControlT_tmp_194_302 h.spill2.MainControlT_tmp_193_301
	and h.spill2.MainControlT_tmp_194_302 0x1
	mov h.spill2.MainControlT_tmp_195_303 h.spill2.MainControlT_tmp_194_302
	and h.spill2.MainControlT_tmp_195_303 0x1
	jmpneq LABEL_END_102 m.local_metadata__limiting83 0x1
	jmpneq LABEL_END_102 m.local_metadata__needs_softwire69 0x1
	jmpneq LABEL_END_102 h.spill2.MainControlT_tmp_195_303 0x0
	jmpeq LABEL_END_102 m.local_metadata__reason64 0x18
	jmpeq LABEL_END_102 m.local_metadata__reason64 0x19
	jmpeq LABEL_END_102 m.local_metadata__reason64 0x14
	mov h.key9.field0 m.local_metadata__limited_address80
	mov h.key9.field1 m.local_metadata__limited_port81
	mov h.key9.field2 m.local_metadata__limited_up82
	mov h.key9.field3 m.local_metadata__limited_b479
	table _limits_0
	jmpa LABEL_SWITCH _police
	jmp LABEL_END_102
	LABEL_SWITCH :	jmpneq LABEL_END_102 m.MainControlT_LwaftrIngress_Limit_colour 0x2
	mov m.local_metadata__reason64 0x2C
	LABEL_END_102 :	jmpeq LABEL_TRUE_100 m.local_metadata__reason64 0x1
	jmpeq LABEL_TRUE_100 m.local_metadata__reason64 0x9
	jmpeq LABEL_TRUE_100 m.local_metadata__reason64 0x1C
	jmpeq LABEL_TRUE_101 m.local_metadata__reason64 0x2
	jmpeq LABEL_TRUE_101 m.local_metadata__reason64 0x8
	jmpeq LABEL_TRUE_101 m.local_metadata__reason64 0x3
	jmp LABEL_END_104
	LABEL_TRUE_101 :	jmpneq LABEL_END_106 m.local_metadata__settings_propagate_ecn26 0x1
	mov h.spill2.MainControlT_tmp_207_311 h.ipv6.version_traffic_class_flow_la0
	shr h.spill2.MainControlT_tmp_207_311 0x14
	mov h.spill2.MainControlT_tmp_208_312 h.spill2.MainControlT_tmp_207_311
	and h.spill2.MainControlT_tmp_208_312 0xFF
	mov h.spill2.MainControlT_tmp_209_313 h.spill2.MainControlT_tmp_208_312
	and h.spill2.MainControlT_tmp_209_313 0xFF
	mov h.spill2.MainControlT_tmp_211_314 h.spill2.MainControlT_tmp_209_313
	and h.spill2.MainControlT_tmp_211_314 0x3
	mov h.spill2.MainControlT_tmp_212_315 h.spill2.MainControlT_tmp_211_314
	and h.spill2.MainControlT_tmp_212_315 0x3
	jmpneq LABEL_FALSE_103 h.spill2.MainControlT_tmp_212_315 0x3
	mov h.spill5.MainControlT_tmp_649_607 h.ipv4.tos
	and h.spill5.MainControlT_tmp_649_607 0xFC
	mov h.ipv4.tos h.spill5.MainControlT_tmp_649_607
	or h.ipv4.tos 0x3
	mov m.local_metadata__rewritten70 0x1
	jmp LABEL_END_106
	LABEL_FALSE_103 :	mov h.spill2.MainControlT_tmp_197_304 h.ipv6.version_traffic_class_flow_la0
	shr h.spill2.MainControlT_tmp_197_304 0x14
	mov h.spill2.MainControlT_tmp_198_305 h.spill2.MainControlT_tmp_197_304
	and h.spill2.MainControlT_tmp_198_305 0xFF
	mov h.spill2.MainControlT_tmp_199_306 h.spill2.MainControlT_tmp_198_305
	and h.spill2.MainControlT_tmp_199_306 0xFF
	mov h.spill2.MainControlT_tmp_201_307 h.spill2.MainControlT_tmp_199_306
	and h.spill2.MainControlT_tmp_201_307 0x3
	mov h.spill2.MainControlT_tmp_202_308 h.spill2.MainControlT_tmp_201_307
	and h.spill2.MainControlT_tmp_202_308 0x3
	mov h.spill2.MainControlT_tmp_204_309 h.ipv4.tos
	and h.spill2.MainControlT_tmp_204_309 0x3
	mov h.spill2.MainControlT_tmp_205_310 h.spill2.MainControlT_tmp_204_309
	and h.spill2.MainControlT_tmp_205_310 0x3
	jmpneq LABEL_END_106 h.spill2.MainControlT_tmp_202_308 0x1
	jmpneq LABEL_END_106 h.spill2.MainControlT_tmp_205_310 0x2
	mov h.spill5.MainControlT_tmp_650_608 h.ipv4.tos
	and h.spill5.MainControlT_tmp_650_608 0xFC
	mov h.ipv4.tos h.spill5.MainControlT_tmp_650_608
	or h.ipv4.tos 0x1
	mov m.local_metadata__rewritten70 0x1
	LABEL_END_106 :	jmpneq LABEL_END_109 m.local_metadata__settings_decrement_ttl23 0x1
	jmpeq LABEL_END_109 m.local_metadata__reason64 0x3
	add h.ipv4.ttl 0xFF
	mov m.local_metadata__rewritten70 0x1
	LABEL_END_109 :	mov h.ether_type.value 0x800
	invalidate h.ipv6
	invalidate h.encap_limit
	jmpeq LABEL_END_104 m.local_metadata__facts_over_mss45 0x0
	mov h.tcp_option.value m.local_metadata__settings_max_mss32
	mov m.local_metadata__clamped71 0x1
	jmp LABEL_END_104
	LABEL_TRUE_100 :	mov h.ether_type.value 0x86DD
	validate h.ipv6
	mov h.spill5.MainControlT_tmp_627_591 h.ipv6.version_traffic_class_flow_la0
	and h.spill5.MainControlT_tmp_627_591 0xFFFFFFF
	mov h.spill5.MainControlT_tmp_628_592 m.local_metadata__facts_ipv6_start46
	shr h.spill5.MainControlT_tmp_628_592 0x1C
	mov h.spill5.MainControlT_tmp_629_593 h.spill5.MainControlT_tmp_628_592
	and h.spill5.MainControlT_tmp_629_593 0xF
	mov h.spill5.MainControlT_tmp_630_594 h.spill5.MainControlT_tmp_629_593
	and h.spill5.MainControlT_tmp_630_594 0xF
	mov h.spill5.MainControlT_tmp_633_595 h.spill5.MainControlT_tmp_630_594
	shl h.spill5.MainControlT_tmp_633_595 0x1C
	mov h.spill5.MainControlT_tmp_634_596 h.spill5.MainControlT_tmp_633_595
	and h.spill5.MainControlT_tmp_634_596 0xF0000000
	mov h.ipv6.version_traffic_class_flow_la0 h.spill5.MainControlT_tmp_627_591
	or h.ipv6.version_traffic_class_flow_la0 h.spill5.MainControlT_tmp_634_596
	mov h.spill5.MainControlT_tmp_635_597 h.ipv6.version_traffic_class_flow_la0
	and h.spill5.MainControlT_tmp_635_597 0xF00FFFFF
	mov h.spill5.MainControlT_tmp_636_598 m.local_metadata__facts_ipv6_start46
	shr h.spill5.MainControlT_tmp_636_598 0x14
	mov h.spill5.MainControlT_tmp_637_599 h.spill5.MainControlT_tmp_636_598
	and h.spill5.MainControlT_tmp_637_599 0xFF
	mov h.spill5.MainControlT_tmp_638_600 h.spill5.MainControlT_tmp_637_599
	and h.spill5.MainControlT_tmp_638_600 0xFF
	mov h.spill5.MainControlT_tmp_641_601 h.spill5.MainControlT_tmp_638_600
	shl h.spill5.MainControlT_tmp_641_601 0x14
	mov h.spill5.MainControlT_tmp_642_602 h.spill5.MainControlT_tmp_641_601
	and h.spill5.MainControlT_tmp_642_602 0xFF00000
	mov h.ipv6.version_traffic_class_flow_la0 h.spill5.MainControlT_tmp_635_597
	or h.ipv6.version_traffic_class_flow_la0 h.spill5.MainControlT_tmp_642_602
	mov h.spill5.MainControlT_tmp_643_603 h.ipv6.version_traffic_class_flow_la0
	and h.spill5.MainControlT_tmp_643_603 0xFFF00000
	mov h.spill5.MainControlT_tmp_644_604 m.local_metadata__facts_ipv6_start46
	and h.spill5.MainControlT_tmp_644_604 0xFFFFF
	mov h.spill5.MainControlT_tmp_645_605 h.spill5.MainControlT_tmp_644_604
	and h.spill5.MainControlT_tmp_645_605 0xFFFFF
	mov h.spill5.MainControlT_tmp_648_606 h.spill5.MainControlT_tmp_645_605
	and h.spill5.MainControlT_tmp_648_606 0xFFFFF
	mov h.ipv6.version_traffic_class_flow_la0 h.spill5.MainControlT_tmp_643_603
	or h.ipv6.version_traffic_class_flow_la0 h.spill5.MainControlT_tmp_648_606
	mov h.ipv6.payload_length h.ipv4.total_length
	mov h.ipv6.next_header 0x4
	mov h.ipv6.hop_limit 0xFF
	mov h.ipv6.dst m.local_metadata__lookup_b454
	add h.ipv4.ttl 0xFF
	mov m.local_metadata__rewritten70 0x1
	mov h.key10.field0 m.local_metadata__lookup_br55
	table _br_addresses_0
	jmpeq LABEL_END_104 m.local_metadata__facts_over_mss45 0x0
	mov h.tcp_option.value m.local_metadata__settings_max_mss32
	mov m.local_metadata__clamped71 0x1
	LABEL_END_104 :	mov h.key11.field0 m.local_metadata__reason64
	table _dispatch_0
	jmpnv LABEL_END_112 h.punt
	mov h.spill5.MainControlT_tmp_652_609 m.local_metadata__punt_class67
	shl h.spill5.MainControlT_tmp_652_609 0x1
	and h.spill5.MainControlT_tmp_652_609 0x1F
	mov h.spill5.MainControlT_tmp_654_610 m.local_metadata__parsed_has_ipv64
	and h.spill5.MainControlT_tmp_654_610 0x1
	mov h.spill5.MainControlT_tmp_655_611 h.spill5.MainControlT_tmp_652_609
	or h.spill5.MainControlT_tmp_655_611 h.spill5.MainControlT_tmp_654_610
	mov h.spill5.MainControlT_tmp_657_612 h.spill5.MainControlT_tmp_655_611
	shl h.spill5.MainControlT_tmp_657_612 0x1
	and h.spill5.MainControlT_tmp_657_612 0x3F
	mov h.spill5.MainControlT_tmp_659_613 m.local_metadata__destination_found57
	and h.spill5.MainControlT_tmp_659_613 0x1
	mov h.spill5.MainControlT_tmp_660_614 h.spill5.MainControlT_tmp_657_612
	or h.spill5.MainControlT_tmp_660_614 h.spill5.MainControlT_tmp_659_613
	mov h.spill5.MainControlT_tmp_662_615 h.spill5.MainControlT_tmp_660_614
	shl h.spill5.MainControlT_tmp_662_615 0x1
	and h.spill5.MainControlT_tmp_662_615 0x7F
	mov h.spill5.MainControlT_tmp_664_616 m.local_metadata__facts_to_us39
	and h.spill5.MainControlT_tmp_664_616 0x1
	mov m.MainControlT_tmp_665 h.spill5.MainControlT_tmp_662_615
	or m.MainControlT_tmp_665 h.spill5.MainControlT_tmp_664_616
	mov h.metered.length 0x1
	meter _punt_meter_0 m.MainControlT_tmp_665 h.metered.length 0x0 m.MainControlT_LwaftrIngress_Dispatch_MeterPunt_colour
	jmpneq LABEL_END_112 m.MainControlT_LwaftrIngress_Dispatch_MeterPunt_colour 0x2
	mov m.local_metadata__outcome65 0x2
	LABEL_END_112 :	mov h.spill5.MainControlT_tmp_667_618 m.local_metadata__outcome65
	shl h.spill5.MainControlT_tmp_667_618 0x3
	and h.spill5.MainControlT_tmp_667_618 0x1F
	mov h.spill5.MainControlT_tmp_669_619 m.local_metadata__origin63
	and h.spill5.MainControlT_tmp_669_619 0x7
	mov h.spill5.MainControlT_tmp_670_620 h.spill5.MainControlT_tmp_667_618
	or h.spill5.MainControlT_tmp_670_620 h.spill5.MainControlT_tmp_669_619
	mov h.spill5.MainControlT_tmp_672_621 h.spill5.MainControlT_tmp_670_620
	shl h.spill5.MainControlT_tmp_672_621 0x6
	and h.spill5.MainControlT_tmp_672_621 0x7FF
	mov h.spill5.MainControlT_tmp_674_622 m.local_metadata__reason64
	and h.spill5.MainControlT_tmp_674_622 0x3F
	mov h.spill5.MainControlT_tmp_675_623 h.spill5.MainControlT_tmp_672_621
	or h.spill5.MainControlT_tmp_675_623 h.spill5.MainControlT_tmp_674_622
	mov h.spill7.MainControlT_tmp_855_722 h.spill5.MainControlT_tmp_675_623
	regadd _verdicts_0_packets h.spill7.MainControlT_tmp_855_722 1
	regadd _verdicts_0_bytes h.spill7.MainControlT_tmp_855_722 m.local_metadata__target_frame_length18
	jmpneq LABEL_END_114 m.local_metadata__rewritten70 0x1
	mov h.spill7.tmpxor_758 0xFFFF
	xor h.spill7.tmpxor_758 h.ipv4.checksum
	mov h.spill7.tmpxor_0_759 0xFFFF
	xor h.spill7.tmpxor_0_759 h.spill7.MainControlT_old_ttl_and_tos_725
	mov h.spill5.MainControlT_tmp_680_624 h.spill7.tmpxor_758
	add h.spill5.MainControlT_tmp_680_624 h.spill7.tmpxor_0_759
	mov h.spill6.MainControlT_tmp_682_625 h.ipv4.ttl
	shl h.spill6.MainControlT_tmp_682_625 0x8
	mov h.spill6.MainControlT_tmp_684_626 h.ipv4.tos
	and h.spill6.MainControlT_tmp_684_626 0xFF
	mov h.spill6.MainControlT_tmp_685_627 h.spill6.MainControlT_tmp_682_625
	or h.spill6.MainControlT_tmp_685_627 h.spill6.MainControlT_tmp_684_626
	mov h.spill7.MainControlT_sum_738 h.spill5.MainControlT_tmp_680_624
	add h.spill7.MainControlT_sum_738 h.spill6.MainControlT_tmp_685_627
	mov h.spill7.tmpxor_1_760 0xFFFF
	xor h.spill7.tmpxor_1_760 h.ipv4.checksum
	mov h.spill7.tmpxor_2_761 0xFFFF
	xor h.spill7.tmpxor_2_761 h.spill7.MainControlT_old_ttl_and_tos_725
	mov h.spill2.MainControlT_tmp_218_316 h.spill7.tmpxor_1_760
	add h.spill2.MainControlT_tmp_218_316 h.spill7.tmpxor_2_761
	mov h.spill2.MainControlT_tmp_220_317 h.ipv4.ttl
	shl h.spill2.MainControlT_tmp_220_317 0x8
	mov h.spill2.MainControlT_tmp_222_318 h.ipv4.tos
	and h.spill2.MainControlT_tmp_222_318 0xFF
	mov h.spill2.MainControlT_tmp_223_319 h.spill2.MainControlT_tmp_220_317
	or h.spill2.MainControlT_tmp_223_319 h.spill2.MainControlT_tmp_222_318
	mov h.spill2.MainControlT_tmp_225_320 h.spill2.MainControlT_tmp_218_316
	add h.spill2.MainControlT_tmp_225_320 h.spill2.MainControlT_tmp_223_319
	jmpgt LABEL_TRUE_111 h.spill2.MainControlT_tmp_225_320 0xFFFF
	jmp LABEL_END_115
	LABEL_TRUE_111 :	mov h.spill7.tmpxor_3_762 0xFFFF
	xor h.spill7.tmpxor_3_762 h.ipv4.checksum
	mov h.spill7.tmpxor_4_763 0xFFFF
	xor h.spill7.tmpxor_4_763 h.spill7.MainControlT_old_ttl_and_tos_725
	mov h.spill6.MainControlT_tmp_691_628 h.spill7.tmpxor_3_762
	add h.spill6.MainControlT_tmp_691_628 h.spill7.tmpxor_4_763
	mov h.spill6.MainControlT_tmp_693_629 h.ipv4.ttl
	shl h.spill6.MainControlT_tmp_693_629 0x8
	mov h.spill6.MainControlT_tmp_695_630 h.ipv4.tos
	and h.spill6.MainControlT_tmp_695_630 0xFF
	mov h.spill6.MainControlT_tmp_696_631 h.spill6.MainControlT_tmp_693_629
	or h.spill6.MainControlT_tmp_696_631 h.spill6.MainControlT_tmp_695_630
	mov h.spill6.MainControlT_tmp_698_632 h.spill6.MainControlT_tmp_691_628
	add h.spill6.MainControlT_tmp_698_632 h.spill6.MainControlT_tmp_696_631
	mov h.spill7.MainControlT_sum_738 h.spill6.MainControlT_tmp_698_632
	add h.spill7.MainControlT_sum_738 0xFFFF0001
	LABEL_END_115 :	jmpgt LABEL_TRUE_112 h.spill7.MainControlT_sum_738 0xFFFF
	jmp LABEL_END_116
	LABEL_TRUE_112 :	mov h.spill6.MainControlT_tmp_699_633 h.spill7.MainControlT_sum_738
	and h.spill6.MainControlT_tmp_699_633 0xFFFF
	mov h.spill6.MainControlT_tmp_700_634 h.spill7.MainControlT_sum_738
	shr h.spill6.MainControlT_tmp_700_634 0x10
	mov h.spill7.MainControlT_sum_738 h.spill6.MainControlT_tmp_699_633
	add h.spill7.MainControlT_sum_738 h.spill6.MainControlT_tmp_700_634
	LABEL_END_116 :	mov h.spill6.MainControlT_tmp_701_635 h.spill7.MainControlT_sum_738
	and h.spill6.MainControlT_tmp_701_635 0xFFFF
	mov h.spill6.MainControlT_tmp_702_636 h.spill6.MainControlT_tmp_701_635
	and h.spill6.MainControlT_tmp_702_636 0xFFFF
	mov h.spill7.tmpxor_5_764 0xFFFF
	xor h.spill7.tmpxor_5_764 h.spill6.MainControlT_tmp_702_636
	mov h.ipv4.checksum h.spill7.tmpxor_5_764
	LABEL_END_114 :	jmpneq LABEL_END_117 m.local_metadata__clamped71 0x1
	mov h.spill7.tmpxor_6_765 0xFFFF
	xor h.spill7.tmpxor_6_765 h.tcp.checksum
	mov h.spill7.tmpxor_7_766 0xFFFF
	xor h.spill7.tmpxor_7_766 h.spill7.MainControlT_old_mss_726
	mov h.spill6.MainControlT_tmp_708_637 h.spill7.tmpxor_6_765
	add h.spill6.MainControlT_tmp_708_637 h.spill7.tmpxor_7_766
	mov h.spill7.MainControlT_sum_0_739 h.spill6.MainControlT_tmp_708_637
	add h.spill7.MainControlT_sum_0_739 h.tcp_option.value
	mov h.spill7.tmpxor_8_767 0xFFFF
	xor h.spill7.tmpxor_8_767 h.tcp.checksum
	mov h.spill7.tmpxor_9_768 0xFFFF
	xor h.spill7.tmpxor_9_768 h.spill7.MainControlT_old_mss_726
	mov h.spill2.MainControlT_tmp_230_321 h.spill7.tmpxor_8_767
	add h.spill2.MainControlT_tmp_230_321 h.spill7.tmpxor_9_768
	mov h.spill2.MainControlT_tmp_232_322 h.spill2.MainControlT_tmp_230_321
	add h.spill2.MainControlT_tmp_232_322 h.tcp_option.value
	jmpgt LABEL_TRUE_114 h.spill2.MainControlT_tmp_232_322 0xFFFF
	jmp LABEL_END_118
	LABEL_TRUE_114 :	mov h.spill7.tmpxor_10_769 0xFFFF
	xor h.spill7.tmpxor_10_769 h.tcp.checksum
	mov h.spill7.tmpxor_11_770 0xFFFF
	xor h.spill7.tmpxor_11_770 h.spill7.MainControlT_old_mss_726
	mov h.spill6.MainControlT_tmp_714_638 h.spill7.tmpxor_10_769
	add h.spill6.MainControlT_tmp_714_638 h.spill7.tmpxor_11_770
	mov h.spill6.MainControlT_tmp_716_639 h.spill6.MainControlT_tmp_714_638
	add h.spill6.MainControlT_tmp_716_639 h.tcp_option.value
	mov h.spill7.MainControlT_sum_0_739 h.spill6.MainControlT_tmp_716_639
	add h.spill7.MainControlT_sum_0_739 0xFFFF0001
	LABEL_END_118 :	jmpgt LABEL_TRUE_115 h.spill7.MainControlT_sum_0_739 0xFFFF
	jmp LABEL_END_119
	LABEL_TRUE_115 :	mov h.spill6.MainControlT_tmp_717_640 h.spill7.MainControlT_sum_0_739
	and h.spill6.MainControlT_tmp_717_640 0xFFFF
	mov h.spill6.MainControlT_tmp_718_641 h.spill7.MainControlT_sum_0_739
	shr h.spill6.MainControlT_tmp_718_641 0x10
	mov h.spill7.MainControlT_sum_0_739 h.spill6.MainControlT_tmp_717_640
	add h.spill7.MainControlT_sum_0_739 h.spill6.MainControlT_tmp_718_641
	LABEL_END_119 :	mov h.spill6.MainControlT_tmp_719_642 h.spill7.MainControlT_sum_0_739
	and h.spill6.MainControlT_tmp_719_642 0xFFFF
	mov h.spill6.MainControlT_tmp_720_643 h.spill6.MainControlT_tmp_719_642
	and h.spill6.MainControlT_tmp_720_643 0xFFFF
	mov h.spill7.tmpxor_12_771 0xFFFF
	xor h.spill7.tmpxor_12_771 h.spill6.MainControlT_tmp_720_643
	mov h.tcp.checksum h.spill7.tmpxor_12_771
	LABEL_END_117 :	jmpneq LABEL_END_120 m.local_metadata__outcome65 0x0
	jmpeq LABEL_TRUE_117 m.local_metadata__reason64 0x1
	jmpeq LABEL_TRUE_117 m.local_metadata__reason64 0x9
	jmpeq LABEL_TRUE_117 m.local_metadata__reason64 0x1C
	jmp LABEL_END_121
	LABEL_TRUE_117 :	mov h.spill6.MainControlT_tmp_722_644 h.ipv4.version_ihl
	shr h.spill6.MainControlT_tmp_722_644 0x4
	mov h.spill6.MainControlT_tmp_723_645 h.spill6.MainControlT_tmp_722_644
	and h.spill6.MainControlT_tmp_723_645 0xF
	mov h.spill6.MainControlT_tmp_724_646 h.spill6.MainControlT_tmp_723_645
	and h.spill6.MainControlT_tmp_724_646 0xF
	mov h.spill6.MainControlT_tmp_727_647 h.spill6.MainControlT_tmp_724_646
	shl h.spill6.MainControlT_tmp_727_647 0x4
	mov h.spill6.MainControlT_tmp_728_648 h.ipv4.version_ihl
	and h.spill6.MainControlT_tmp_728_648 0xF
	mov h.spill6.MainControlT_tmp_729_649 h.spill6.MainControlT_tmp_728_648
	and h.spill6.MainControlT_tmp_729_649 0xF
	mov h.spill6.MainControlT_tmp_732_650 h.spill6.MainControlT_tmp_729_649
	and h.spill6.MainControlT_tmp_732_650 0xF
	mov h.spill6.MainControlT_tmp_733_651 h.spill6.MainControlT_tmp_727_647
	or h.spill6.MainControlT_tmp_733_651 h.spill6.MainControlT_tmp_732_650
	mov h.spill6.MainControlT_tmp_735_652 h.spill6.MainControlT_tmp_733_651
	shl h.spill6.MainControlT_tmp_735_652 0x8
	mov h.spill6.MainControlT_tmp_737_653 h.ipv4.tos
	and h.spill6.MainControlT_tmp_737_653 0xFF
	mov h.spill6.MainControlT_tmp_738_654 h.spill6.MainControlT_tmp_735_652
	or h.spill6.MainControlT_tmp_738_654 h.spill6.MainControlT_tmp_737_653
	mov h.spill6.MainControlT_tmp_740_655 h.spill6.MainControlT_tmp_738_654
	shl h.spill6.MainControlT_tmp_740_655 0x10
	mov h.spill6.MainControlT_tmp_742_656 h.ipv4.total_length
	and h.spill6.MainControlT_tmp_742_656 0xFFFF
	mov m.local_metadata__parsed_ipv6_payload13 h.spill6.MainControlT_tmp_740_655
	or m.local_metadata__parsed_ipv6_payload13 h.spill6.MainControlT_tmp_742_656
	LABEL_END_121 :	mov m.local_metadata__target_frame_length18 h.spill7.MainControlT_length_724
	mov h.spill2.MainControlT_tmp_237_326 m.local_metadata__reason64
	shr h.spill2.MainControlT_tmp_237_326 0x4
	and h.spill2.MainControlT_tmp_237_326 0x3F
	mov h.spill2.MainControlT_tmp_238_327 h.spill2.MainControlT_tmp_237_326
	and h.spill2.MainControlT_tmp_238_327 0x3
	mov h.spill2.MainControlT_tmp_239_328 h.spill2.MainControlT_tmp_238_327
	and h.spill2.MainControlT_tmp_239_328 0x3
	jmpneq LABEL_END_120 h.spill2.MainControlT_tmp_239_328 0x0
	jmpeq LABEL_END_120 m.local_metadata__reason64 0x3
	mov h.spill0.Main__departure_ipv6_isValid_142 1
	jmpv LABEL_END_123 h.ipv6
	mov h.spill0.Main__departure_ipv6_isValid_142 0
	LABEL_END_123 :	mov h.key14.field0 h.spill0.Main__departure_ipv6_isValid_142
	table _departure
	jmpeq LABEL_END_124 m.local_metadata__parsed_step1 0x5
	jmpnv LABEL_FALSE_120 h.ipv6
	mov h.spill6.MainControlT_tmp_743_657 h.ipv6.version_traffic_class_flow_la0
	shr h.spill6.MainControlT_tmp_743_657 0x14
	mov h.spill6.MainControlT_tmp_744_658 h.spill6.MainControlT_tmp_743_657
	and h.spill6.MainControlT_tmp_744_658 0xFF
	mov h.spill6.MainControlT_tmp_745_659 h.spill6.MainControlT_tmp_744_658
	and h.spill6.MainControlT_tmp_745_659 0xFF
	mov h.spill7.MainControlT_key_7_748 h.spill6.MainControlT_tmp_745_659
	mov h.spill6.MainControlT_tmp_746_660 h.ipv6.version_traffic_class_flow_la0
	and h.spill6.MainControlT_tmp_746_660 0xFFFFF
	mov h.spill6.MainControlT_tmp_747_661 h.spill6.MainControlT_tmp_746_660
	and h.spill6.MainControlT_tmp_747_661 0xFFFFF
	mov h.spill7.MainControlT_key_8_749 h.spill6.MainControlT_tmp_747_661
	mov h.spill0.Main__ipv6_egress_acl_0_ethernet_dst_134 h.ethernet.dst
	mov h.spill0.Main__ipv6_egress_acl_0_ethernet_src_135 h.ethernet.src
	mov h.spill0.n__ipv6_egress_acl_0_ipv6_payload_length_136 h.ipv6.payload_length
	mov h.spill0.Main__ipv6_egress_acl_0_ipv6_next_header_137 h.ipv6.next_header
	mov h.spill0.Main__ipv6_egress_acl_0_ipv6_hop_limit_138 h.ipv6.hop_limit
	mov h.spill0.Main__ipv6_egress_acl_0_ipv6_src_139 h.ipv6.src
	mov h.spill0.Main__ipv6_egress_acl_0_ipv6_dst_140 h.ipv6.dst
	mov h.spill0.__ipv6_egress_acl_0_tcp_offset_and_flags_141 h.tcp.offset_and_flags
	mov h.key13.field0 m.local_metadata__settings_filter_bank19
	mov h.key13.field1 h.spill0.Main__ipv6_egress_acl_0_ethernet_dst_134
	mov h.key13.field2 h.spill0.Main__ipv6_egress_acl_0_ethernet_src_135
	mov h.key13.field3 h.spill7.MainControlT_key_7_748
	mov h.key13.field4 h.spill7.MainControlT_key_8_749
	mov h.key13.field5 h.spill0.n__ipv6_egress_acl_0_ipv6_payload_length_136
	mov h.key13.field6 h.spill0.Main__ipv6_egress_acl_0_ipv6_next_header_137
	mov h.key13.field7 h.spill0.Main__ipv6_egress_acl_0_ipv6_hop_limit_138
	mov h.key13.field8 h.spill0.Main__ipv6_egress_acl_0_ipv6_src_139
	mov h.key13.field9 h.spill0.Main__ipv6_egress_acl_0_ipv6_dst_140
	mov h.key13.field10 m.local_metadata__parsed_ipv6_payload13
	mov h.key13.field11 h.spill0.__ipv6_egress_acl_0_tcp_offset_and_flags_141
	mov h.key13.field12 h.spill7.MainControlT_length_724
	table _ipv6_egress_acl_0
	jmp LABEL_END_124
	LABEL_FALSE_120 :	mov h.spill6.MainControlT_tmp_748_662 h.ipv4.version_ihl
	and h.spill6.MainControlT_tmp_748_662 0xF
	mov h.spill6.MainControlT_tmp_749_663 h.spill6.MainControlT_tmp_748_662
	and h.spill6.MainControlT_tmp_749_663 0xF
	mov h.spill7.MainControlT_key_4_745 h.spill6.MainControlT_tmp_749_663
	mov h.spill6.MainControlT_tmp_750_664 h.ipv4.flags_fragment
	shr h.spill6.MainControlT_tmp_750_664 0xE
	mov h.spill6.MainControlT_tmp_751_665 h.spill6.MainControlT_tmp_750_664
	and h.spill6.MainControlT_tmp_751_665 0x3
	mov h.spill6.MainControlT_tmp_752_666 h.spill6.MainControlT_tmp_751_665
	and h.spill6.MainControlT_tmp_752_666 0x3
	mov h.spill7.MainControlT_key_5_746 h.spill6.MainControlT_tmp_752_666
	mov h.spill6.MainControlT_tmp_753_667 h.ipv4.flags_fragment
	and h.spill6.MainControlT_tmp_753_667 0x3FFF
	mov h.spill6.MainControlT_tmp_754_668 h.spill6.MainControlT_tmp_753_667
	and h.spill6.MainControlT_tmp_754_668 0x3FFF
	mov h.spill7.MainControlT_key_6_747 h.spill6.MainControlT_tmp_754_668
	mov h.spill0.Main__ipv4_egress_acl_0_ethernet_dst_119 h.ethernet.dst
	mov h.spill0.Main__ipv4_egress_acl_0_ethernet_src_120 h.ethernet.src
	mov h.spill0.Main__ipv4_egress_acl_0_arp_isValid_121 1
	jmpv LABEL_END_126 h.arp
	mov h.spill0.Main__ipv4_egress_acl_0_arp_isValid_121 0
	LABEL_END_126 :	mov h.spill0.Main__ipv4_egress_acl_0_arp_operation_122 h.arp.operation
	mov h.spill0.Main__ipv4_egress_acl_0_ipv4_tos_123 h.ipv4.tos
	mov h.spill0.ain__ipv4_egress_acl_0_ipv4_total_length_124 h.ipv4.total_length
	mov h.spill0.n__ipv4_egress_acl_0_ipv4_identification_125 h.ipv4.identification
	mov h.spill0.Main__ipv4_egress_acl_0_ipv4_ttl_126 h.ipv4.ttl
	mov h.spill0.Main__ipv4_egress_acl_0_ipv4_protocol_127 h.ipv4.protocol
	mov h.spill0.in__ipv4_egress_acl_0_transport_src_port_128 h.transport.src_port
	mov h.spill0.in__ipv4_egress_acl_0_transport_dst_port_129 h.transport.dst_port
	mov h.spill0.__ipv4_egress_acl_0_transport_identifier_130 h.transport.identifier
	mov h.spill0.in__ipv4_egress_acl_0_transport_sequence_131 h.transport.sequence
	mov h.spill0.__ipv4_egress_acl_0_tcp_offset_and_flags_132 h.tcp.offset_and_flags
	mov h.spill0.Main__ipv4_egress_acl_0_tcp_window_133 h.tcp.window
	mov h.key12.field0 m.local_metadata__settings_filter_bank19
	mov h.key12.field1 h.spill0.Main__ipv4_egress_acl_0_ethernet_dst_119
	mov h.key12.field2 h.spill0.Main__ipv4_egress_acl_0_ethernet_src_120
	mov h.key12.field3 h.spill0.Main__ipv4_egress_acl_0_arp_isValid_121
	mov h.key12.field4 h.spill0.Main__ipv4_egress_acl_0_arp_operation_122
	mov h.key12.field5 h.spill7.MainControlT_key_4_745
	mov h.key12.field6 h.spill0.Main__ipv4_egress_acl_0_ipv4_tos_123
	mov h.key12.field7 h.spill0.ain__ipv4_egress_acl_0_ipv4_total_length_124
	mov h.key12.field8 h.spill0.n__ipv4_egress_acl_0_ipv4_identification_125
	mov h.key12.field9 h.spill7.MainControlT_key_5_746
	mov h.key12.field10 h.spill7.MainControlT_key_6_747
	mov h.key12.field11 h.spill0.Main__ipv4_egress_acl_0_ipv4_ttl_126
	mov h.key12.field12 h.spill0.Main__ipv4_egress_acl_0_ipv4_protocol_127
	mov h.key12.field13 m.local_metadata__parsed_ipv4_src11
	mov h.key12.field14 m.local_metadata__parsed_ipv4_dst12
	mov h.key12.field15 h.spill0.in__ipv4_egress_acl_0_transport_src_port_128
	mov h.key12.field16 h.spill0.in__ipv4_egress_acl_0_transport_dst_port_129
	mov h.key12.field17 h.spill0.__ipv4_egress_acl_0_transport_identifier_130
	mov h.key12.field18 h.spill0.in__ipv4_egress_acl_0_transport_sequence_131
	mov h.key12.field19 h.spill0.__ipv4_egress_acl_0_tcp_offset_and_flags_132
	mov h.key12.field20 h.spill0.Main__ipv4_egress_acl_0_tcp_window_133
	mov h.key12.field21 h.spill7.MainControlT_length_724
	table _ipv4_egress_acl_0
	LABEL_END_124 :	jmpneq LABEL_FALSE_121 m.local_metadata__denied68 0x1
	mov m.local_metadata__outcome65 0x1
	mov h.spill6.MainControlT_tmp_756_669 m.local_metadata__origin63
	shl h.spill6.MainControlT_tmp_756_669 0x4
	and h.spill6.MainControlT_tmp_756_669 0x7F
	mov h.spill6.MainControlT_tmp_757_670 m.local_metadata__reason64
	and h.spill6.MainControlT_tmp_757_670 0xF
	mov h.spill6.MainControlT_tmp_758_671 h.spill6.MainControlT_tmp_757_670
	and h.spill6.MainControlT_tmp_758_671 0xF
	mov h.spill6.MainControlT_tmp_761_672 h.spill6.MainControlT_tmp_758_671
	and h.spill6.MainControlT_tmp_761_672 0xF
	mov h.spill6.MainControlT_tmp_762_673 h.spill6.MainControlT_tmp_756_669
	or h.spill6.MainControlT_tmp_762_673 h.spill6.MainControlT_tmp_761_672
	mov h.spill7.MainControlT_tmp_857_723 h.spill6.MainControlT_tmp_762_673
	regadd _egress_denials_packets h.spill7.MainControlT_tmp_857_723 1
	regadd _egress_denials_bytes h.spill7.MainControlT_tmp_857_723 m.local_metadata__target_frame_length18
	jmp LABEL_END_120
	LABEL_FALSE_121 :	mov h.spill2.MainControlT_tmp_233_323 m.local_metadata__reason64
	shr h.spill2.MainControlT_tmp_233_323 0x3
	and h.spill2.MainControlT_tmp_233_323 0x3F
	mov h.spill2.MainControlT_tmp_234_324 h.spill2.MainControlT_tmp_233_323
	and h.spill2.MainControlT_tmp_234_324 0x1
	mov h.spill2.MainControlT_tmp_235_325 h.spill2.MainControlT_tmp_234_324
	and h.spill2.MainControlT_tmp_235_325 0x1
	jmpneq LABEL_END_120 m.local_metadata__settings_tagged34 0x1
	jmpneq LABEL_END_120 h.spill2.MainControlT_tmp_235_325 0x0
	validate h.vlan
	validate h.vlan
	mov h.vlan.tag_type 0x8100
	mov h.spill6.MainControlT_tmp_763_674 h.vlan.priority_id
	and h.spill6.MainControlT_tmp_763_674 0xFFF
	mov h.vlan.priority_id h.spill6.MainControlT_tmp_763_674
	or h.vlan.priority_id 0x0
	mov h.spill6.MainControlT_tmp_764_675 h.vlan.priority_id
	and h.spill6.MainControlT_tmp_764_675 0xF000
	mov h.spill6.MainControlT_tmp_766_676 m.local_metadata__settings_vlan_id35
	and h.spill6.MainControlT_tmp_766_676 0xFFF
	mov h.vlan.priority_id h.spill6.MainControlT_tmp_764_675
	or h.vlan.priority_id h.spill6.MainControlT_tmp_766_676
	LABEL_END_120 :	jmpeq LABEL_FALSE_123 m.local_metadata__outcome65 0x0
	drop
	jmp LABEL_END_129
	LABEL_FALSE_123 :	jmpneq LABEL_FALSE_124 m.local_metadata__egress_port66 0x1FE
	recirculate
	jmp LABEL_END_129
	LABEL_FALSE_124 :	mov m.pna_main_output_metadata_output_port m.local_metadata__egress_port66
	LABEL_END_129 :	emit h.punt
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
