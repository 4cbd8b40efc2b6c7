" Generated from the vocabulary. It serves where the tree-sitter parser cannot be built.
syntax keyword clangKeyword say hear define rule delete freeform info advice meta unsupported_clang ver on off definec defined definer definea definerule do dont direc model
syntax keyword clangFunction clear true false and or not bpos bowner playm pmode ppos unum pos home mark markl oline htype bto pass dribble tackle shoot hold intercept rec tri arc quad reg null pt
syntax keyword clangConstant bko time_over play_on ko_our ko_opp ki_our ki_opp fk_our fk_opp ck_our ck_opp gk_our gk_opp gc_our gc_opp ag_our ag_opp ki_out our opp time our_goals opp_goals goal_diff online_coach_left online_coach_right ball all
syntax match clangNumber /[-+]\?\(\d*\.\d\+\|\<\d\+\)\([eE][-+]\?\d\+\)\?/
syntax match clangString /"[^"]*"\?/
syntax match clangComment /#.*/
highlight default link clangKeyword Keyword
highlight default link clangFunction Function
highlight default link clangConstant Constant
highlight default link clangNumber Number
highlight default link clangString String
highlight default link clangComment Comment
let b:current_syntax = 'clang'
